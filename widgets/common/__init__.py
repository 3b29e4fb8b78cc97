"""Controls, dialogs and the theme, which every panel uses."""

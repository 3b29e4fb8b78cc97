"""Balls: shaded spheres, or the palette's own pictures and meshes."""

from dataclasses import replace

from ....core.preview.artwork import mesh, picture, usable
from ....core.preview.vessel import Pose
from ....core.sort.preview.balls import Ball, BallShow
from ....core.sort.preview.tubes import ShownTube
from .framing import SOLID, Uniforms, placing
from .tubes import BALL, TubePainter


class BallPainter(TubePainter[BallShow]):
    streaks = 0.45  # balls have highlights of their own

    def paint(self) -> None:
        super().paint()
        for ball in self.show.moving:
            if ball.inside is None:
                self._ball(ball, 1)

    def contents(self, tube: ShownTube, uniforms: Uniforms) -> None:
        for ball in self.show.balls(tube):
            self._ball(ball, tube.size)

    def entering_or_leaving(self, tube: ShownTube, uniforms: Uniforms) -> None:
        """Only balls at the mouth or above. One that is lifted is hidden until it has left."""
        for ball in self.show.balls(tube):
            if ball.y > tube.top - self.show.diameter / 2 and (tube.rise or ball in self.show.moving):
                self._ball(replace(ball, veil=1.0) if ball.source is tube else ball, tube.size)

    def _ball(self, ball: Ball, scale: float) -> None:
        """A hidden ball is inside a dark shell, which swells and bursts."""
        if ball.veil < 1:
            self._coloured(ball, scale)
        if ball.veil:
            uniforms = self._sphere(ball, scale * self.show.diameter / 2 * (1.45 - 0.45 * ball.veil))
            uniforms |= {"symbol": self.question(), "veil": ball.veil}
            uniforms["turn"] = placing(Pose(0, 0, -ball.spin))[:3, :3]  # its "?" faces any orbit
            self.gl.square(BALL.given(SYMBOL=True, VEIL=True), uniforms)

    def _sphere(self, ball: Ball, radius: float) -> Uniforms:
        turn = placing(Pose(0, 0, -ball.spin))[:3, :3] @ self.camera.plane.T
        uniforms = self.facing(ball.x, ball.y, 0, radius) | {"box": (-1.08, -1.08, 1.08, 1.08), "turn": turn}
        return uniforms | {"depth": 1 if self.show.solid else 0.55}

    def _coloured(self, ball: Ball, scale: float) -> None:
        gl, swatch, solid = self.gl, self.palette[ball.colour], self.show.solid
        radius, colour = scale * self.show.diameter / 2, self.colour(ball.colour)
        if solid and (model := usable("mesh", swatch.mesh)):
            uniforms = self.framed(placing(Pose(ball.x, ball.y, ball.spin), 0, 1.9 * radius))
            gl.triangles(SOLID, uniforms | {"colour": colour}, gl.mesh(model, lambda: mesh(model)), "nearest")
        elif not solid and (image := usable("image", swatch.image)):
            texture = gl.picture(image, lambda: picture(image))
            across, up = (side / max(texture.size) for side in texture.size)
            uniforms = self.facing(ball.x, ball.y, 0, radius, ball.spin) | {"box": (-across, -up, across, up)}
            self.draw_picture(texture, uniforms)
        else:
            uniforms = self._sphere(ball, radius) | {"colour": colour, "symbol": self.symbol(ball.colour)}
            gl.square(BALL.given(SYMBOL=self.style["ballSymbols"]), uniforms)

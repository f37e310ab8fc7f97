#!/usr/bin/env python3
"""A small floating-point Sonic engine, written from the Sonic Physics Guide's rules for Sonic 2.

It plays inputs.csv on course.json and prints a log for `lockstep diff --trace LOG --degrees`.
As in the guide, angles are anticlockwise degrees and y goes down. `--fault` plants a mistake.
"""

from __future__ import annotations

import argparse
import csv
import json
import math
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

BLOCK = 16
DOWN, RIGHT, UP, LEFT = (0, 1), (1, 0), (0, -1), (-1, 0)
Direction = tuple[int, int]


@dataclass(frozen=True)
class Physics:
    acceleration: float = 0.046875
    deceleration: float = 0.5
    friction: float = 0.046875
    top_speed: float = 6
    roll_friction: float = 0.0234375
    roll_deceleration: float = 0.125
    slope: float = 0.125
    slope_rolling_up: float = 0.078125
    slope_rolling_down: float = 0.3125
    slip_speed: float = 2.5
    control_lock: float = 30
    jump: float = 6.5
    jump_release: float = 4
    gravity: float = 0.21875
    air_acceleration: float = 0.09375
    air_drag: float = 1 / 32
    slope_landing: float = 0.5


FAULTS: dict[str, dict[str, float]] = {
    "acceleration": {"acceleration": 0.05},
    "deceleration": {"deceleration": 0.25},
    "friction": {"friction": 0.0625},
    "slope-factor": {"slope": 0.15},
    "slipping": {"slip_speed": 1.5},
    "jump-force": {"jump": 6},
    "jump-release": {"jump_release": 3},
    "gravity": {"gravity": 0.2},
    "air-drag": {"air_drag": 0},
    "landing": {"slope_landing": 1},
}


class Hit(NamedTuple):
    distance: int
    angle: float | None  # None where the block is flagged, or there is none


class Terrain:
    def __init__(self, file: Path) -> None:
        table = json.loads(file.read_text())
        self.shapes, self.paths, self.start = table["shapes"], table["paths"], table["start"]
        self.switches = {(column, row): path - 1 for column, row, path in table["switches"]}
        self.width = len(self.paths[0][0]) * BLOCK

    def block(self, x: int, y: int, way: Direction, path: int, floors: bool) -> Hit:
        """How much of the block at x, y is solid on a sensor's line, from its far side."""
        grid = self.paths[path]
        inside = 0 <= y // BLOCK < len(grid) and 0 <= x < self.width
        number = grid[y // BLOCK][x // BLOCK] if inside else 0
        if number == 0 or (number < 0 and not floors):
            return Hit(0, None)
        shape = self.shapes[abs(number) - 1]
        depth = shape["heights"][x % BLOCK] if way[1] else shape["widths"][y % BLOCK]
        depth *= sum(way)
        if depth < 0:
            depth = BLOCK if depth + self.into_block(x, y, way) < 0 else 0
        flagged = shape["angle"] % 2 == 1
        return Hit(depth, None if flagged else -shape["angle"] * 360 / 256 % 360)

    @staticmethod
    def into_block(x: int, y: int, way: Direction) -> int:
        place = (y if way[1] else x) % BLOCK
        return place if sum(way) > 0 else BLOCK - 1 - place

    def sense(self, x: int, y: int, way: Direction, path: int, floors: bool) -> Hit:
        """A sensor extends into the next block from an empty one, and regresses from a full one."""
        own = self.block(x, y, way, path, floors)
        step = {0: 1, BLOCK: -1}.get(own.distance, 0)
        found = self.block(x + way[0] * step * BLOCK, y + way[1] * step * BLOCK, way, path, floors)
        distance = (step + 1) * BLOCK - 1 - found.distance - self.into_block(x, y, way)
        return Hit(distance, own.angle if step < 0 and found == (0, None) else found.angle)


def sin(degrees: float) -> float:
    return round(math.sin(math.radians(degrees)), 12)


def cos(degrees: float) -> float:
    return sin(degrees + 90)


def sign(number: float) -> int:
    return (number > 0) - (number < 0)


def tilt(degrees: float) -> float:
    """How far from level, from 0 to 180."""
    return abs((degrees + 180) % 360 - 180)


def mode(degrees: float) -> Direction:
    """Where the ground sensors point."""
    if tilt(degrees) <= 45:
        return DOWN
    if tilt(degrees) >= 135:
        return UP
    return RIGHT if degrees % 360 < 180 else LEFT


@dataclass
class Player:
    physics: Physics
    terrain: Terrain
    x: float
    y: float
    xsp: float = 0
    ysp: float = 0
    gsp: float = 0
    angle: float = 0
    grounded: bool = True
    rolling: bool = False
    jumping: bool = False
    roll_jumping: bool = False
    facing: int = 1
    radii: tuple[int, int] = (9, 19)
    lock: float = 0
    rev: float | None = None
    path: int = 0
    held: set[str] = field(default_factory=set)

    def tick(self, held: set[str]) -> None:
        jump_pressed = "jump" in held - self.held
        crouching = "down" in self.held and self.gsp == 0 and not self.rolling
        self.held = held
        if not self.grounded:
            self.fly()
        elif self.rev is not None:
            self.spin_dash(self.rev, jump_pressed)
        elif jump_pressed and crouching:
            self.rev = 0
        elif not (jump_pressed and self.jump()):
            self.run()
        block = (math.floor(self.x / BLOCK), math.floor(self.y / BLOCK))
        self.path = self.terrain.switches.get(block, self.path)

    def steering(self) -> int:
        return ("right" in self.held) - ("left" in self.held)

    def sense(self, x: float, y: float, way: Direction, floors: bool = False) -> Hit:
        return self.terrain.sense(math.floor(x), math.floor(y), way, self.path, floors)

    def sense_pair(self, way: Direction, floors: bool) -> Hit:
        """The nearer of the two sensors at his feet, or at his head."""
        width, height = self.radii
        x, y = self.x + way[0] * height, self.y + way[1] * height
        dx, dy = (-width, 0) if way[1] else (0, width)
        hits = (self.sense(x + dx * side, y + dy * side, way, floors) for side in (1, -1))
        return min(hits, key=lambda hit: hit.distance)

    def curl(self, rolling: bool) -> None:
        self.y += 5 * (rolling - self.rolling)
        self.rolling, self.radii = rolling, (7, 14) if rolling else (9, 19)

    def spin_dash(self, rev: float, jump_pressed: bool) -> None:
        if "down" in self.held:
            self.rev = min(rev - rev // 0.125 / 256 + 2 * jump_pressed, 8)
        else:
            self.gsp, self.rev = self.facing * (8 + math.floor(rev) / 2), None
            self.curl(True)

    def jump(self) -> bool:
        if self.sense_pair(mode(self.angle + 180), floors=False).distance < 6:
            return False
        self.xsp -= self.physics.jump * sin(self.angle)
        self.ysp -= self.physics.jump * cos(self.angle)
        self.grounded, self.jumping, self.roll_jumping = False, True, self.rolling
        self.curl(True)
        if self.roll_jumping:
            self.radii = (9, 19)
        return True

    def run(self) -> None:
        self.apply_slope_factor()
        self.steer()
        if self.rolling and self.gsp == 0:
            self.curl(False)
        self.xsp, self.ysp = self.gsp * cos(self.angle), self.gsp * -sin(self.angle)
        if self.rolling:
            self.xsp = max(-16, min(self.xsp, 16))
        self.push()
        if "down" in self.held and not self.steering() and abs(self.gsp) >= 0.5:
            self.curl(True)
        self.move()
        self.follow_ground()
        self.slip()

    def apply_slope_factor(self) -> None:
        # The guide spares all of ceiling mode. The games still pull at exactly 135 degrees.
        if 135 < self.angle <= 225 or self.gsp == 0:
            return
        factor = self.physics.slope
        if self.rolling:
            uphill = sign(self.gsp) == sign(sin(self.angle))
            factor = self.physics.slope_rolling_up if uphill else self.physics.slope_rolling_down
        self.gsp -= factor * sin(self.angle)

    def steer(self) -> None:
        physics, way = self.physics, 0 if self.lock else self.steering()
        if way * self.gsp < 0:
            self.gsp += way * (physics.roll_deceleration if self.rolling else physics.deceleration)
            if way * self.gsp >= 0:
                self.gsp = way * 0.5
        elif way:
            self.facing = way
            if not self.rolling and abs(self.gsp) < physics.top_speed:
                self.gsp = way * min(abs(self.gsp) + physics.acceleration, physics.top_speed)
        if self.rolling or not self.steering():
            friction = physics.roll_friction if self.rolling else physics.friction
            self.gsp -= min(abs(self.gsp), friction) * sign(self.gsp)

    def push(self) -> None:
        if self.gsp == 0 or tilt(self.angle) > 90:
            return
        way = mode(self.angle + 90 * sign(self.gsp))
        x = self.x + self.xsp + way[0] * 10
        y = self.y + self.ysp + way[1] * 10 + (8 if self.angle == 0 else 0)
        distance = self.sense(x, y, way).distance
        if distance < 0:
            self.xsp += way[0] * distance
            self.ysp += way[1] * distance
            self.gsp = 0

    def move(self) -> None:
        inside = max(16, min(self.x + self.xsp, self.terrain.width - 24))
        if inside != self.x + self.xsp:
            self.x, self.xsp, self.gsp = inside, 0, 0
        self.x += self.xsp
        self.y += self.ysp

    def follow_ground(self) -> None:
        way = mode(self.angle)
        distance, angle = self.sense_pair(way, floors=True)
        if angle is None or tilt(angle - self.angle) >= 45:
            angle = round(self.angle / 90) % 4 * 90
        self.angle = angle
        if distance > min(abs(self.xsp if way[1] else self.ysp) + 4, 14):
            self.grounded = False
        elif distance >= -14:
            self.x += way[0] * distance
            self.y += way[1] * distance

    def slip(self) -> None:
        if self.lock:
            self.lock -= 1
        elif abs(self.gsp) < self.physics.slip_speed and 45 < self.angle <= 315:
            self.grounded, self.gsp, self.lock = False, 0, self.physics.control_lock

    def fly(self) -> None:
        physics, way = self.physics, self.steering()
        if self.jumping and "jump" not in self.held:
            self.ysp = max(self.ysp, -physics.jump_release)
        if way and not self.roll_jumping:
            self.facing = way
            self.xsp = way * min(way * self.xsp + physics.air_acceleration, physics.top_speed)
        if -4 <= self.ysp < 0:
            self.xsp -= self.xsp * physics.air_drag
        self.move()
        self.ysp += physics.gravity
        self.angle += min(tilt(self.angle), 2.8125) * (1 if self.angle > 180 else -1)
        self.angle %= 360
        self.collide_in_air()

    def collide_in_air(self) -> None:
        sideways = abs(self.xsp) > abs(self.ysp)
        for way in [(sign(self.xsp), 0)] if sideways else [LEFT, RIGHT]:
            distance = self.sense(self.x + way[0] * 10, self.y, way).distance
            if distance < 0:
                self.x, self.xsp = self.x + way[0] * distance, 0
        if sideways or self.ysp < 0:
            distance, angle = self.sense_pair(UP, floors=False)
            if distance < 0:
                self.y -= distance
                if not sideways and angle is not None and tilt(angle) < 135:
                    return self.land(angle, self.ysp * -sign(sin(angle)))
                self.ysp = max(self.ysp, 0)
        distance, angle = self.sense_pair(DOWN, floors=True)
        if self.ysp >= 0 and distance < 0 and (sideways or distance >= -(self.ysp + 8)):
            self.y += distance
            angle = angle or 0
            if sideways or tilt(angle) <= 22.5:
                self.ysp = 0
                return self.land(angle, self.xsp)
            share = self.physics.slope_landing if tilt(angle) <= 45 else 1
            self.land(angle, self.ysp * share * -sign(sin(angle)))

    def land(self, angle: float, speed: float) -> None:
        self.angle, self.gsp = angle, speed
        self.grounded, self.jumping, self.roll_jumping = True, False, False
        self.curl(False)


def main() -> None:
    folder = Path(__file__).parent
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--terrain", type=Path, default=folder / "course.json")
    parser.add_argument("--inputs", type=Path, default=folder / "inputs.csv")
    parser.add_argument("--fault", choices=FAULTS, action="append", default=[])
    parser.add_argument("--set", metavar="CONSTANT=VALUE", action="append", default=[])
    options = parser.parse_args()

    changes = {name: value for fault in options.fault for name, value in FAULTS[fault].items()}
    changes |= {name: float(value) for name, value in (it.split("=") for it in options.set)}
    terrain = Terrain(options.terrain)
    player = Player(replace(Physics(), **changes), terrain, *terrain.start)
    player.y += player.sense_pair(DOWN, floors=True).distance

    print("frame,x,y,xsp,ysp,gsp,angle,grounded,rolling")
    with options.inputs.open(newline="") as file:
        for frame, row in enumerate(csv.DictReader(file)):
            player.tick({name for name in ("left", "right", "down", "jump") if row[name] == "1"})
            numbers = (player.x, player.y, player.xsp, player.ysp, player.gsp, player.angle)
            print(frame, *numbers, int(player.grounded), int(player.rolling), sep=",")


if __name__ == "__main__":
    main()

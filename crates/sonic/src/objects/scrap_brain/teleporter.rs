//! The mouth of a tube. It lifts the player for a moment, and shoots him along the route in its subtype.

use lockstep_mechanics::inspect::Symbol;

use super::junction::roll_player_in;
use crate::camera::wrapped;
use crate::level::Route;
use crate::prelude::*;
use crate::routes::Flight;

const ROUTES: Symbol = Symbol::new("teleporters");
const SPEED: Speed = Speed::px(16);
const EXIT_SPEED: Vec2<Speed> = Vec2::new(Speed::ZERO, Speed::px(2));
const MOUTH: Vec2<Pixels> = Vec2::new(px(16), px(64));
/// This one takes only a player with this many rings.
const TOLL: (u8, u16) = (7, 50);
/// He rises 8 pixels and comes down again, along half a sine wave.
const LIFT_STEP: Angle = Angle::from_raw(2);
const LIFT_END: Angle = Angle::from_raw(128);

#[derive(Clone, Copy, PartialEq, Fields)]
pub enum Stage {
    Starting,
    Waiting,
    Lifting,
    Carrying,
}

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct Teleporter {
    #[fields(flatten)]
    flight: Flight,
    lift: Angle,
    target: Vec2<Pixels>,
    point: u8,
    points: u8,
    /// The number of the route's first point.
    route: u32,
}

impl Teleporter {
    fn set_up(&mut self, body: &mut Body, world: &mut World) {
        body.next_stage();
        let route = world
            .level
            .routes
            .get(&ROUTES)
            .and_then(|all| all.get(usize::from(body.subtype % 16)));
        (self.route, self.points) = route.map_or((0, 0), |route| {
            (route.number_of(0), route.points.len() as u8)
        });
        (self.point, self.target) = (0, world.route_point(ROUTES, self.route));
    }

    fn wait(&mut self, body: &mut Body, world: &mut World) {
        let behind = if body.status.flip_x {
            MOUTH.x - 1
        } else {
            px(0)
        };
        let corner = Vec2::new(-behind, -(MOUTH.y >> 1));
        let is_free = !world.control.carried && !world.control.intangible;
        if world.player_is_in(body.position(), corner, MOUTH)
            && is_free
            && (body.subtype != TOLL.0 || world.tally.rings >= TOLL.1)
        {
            body.next_stage();
            roll_player_in(body, world);
            world.player.body.move_to(body.position());
            self.lift = Angle::ZERO;
        }
    }

    fn carry(&mut self, body: &mut Body, world: &mut World) {
        if !self.flight.arrives(world) {
            return;
        }
        world.player.body.move_to(self.target);
        if self.point.wrapping_add(1) < self.points {
            self.point += 1;
            self.target =
                world.route_point(ROUTES, self.route + u32::from(self.point) * Route::STEP);
            self.flight.aim(world, self.target, SPEED);
        } else {
            (world.player.body.y, world.player.body.speed) = (wrapped(self.target.y), EXIT_SPEED);
            world.release_player();
            body.enter(Stage::Starting);
        }
    }
}

impl Behaviour for Teleporter {
    type Stage = Stage;

    fn tick(&mut self, stage: Stage, body: &mut Body, world: &mut World) {
        match stage {
            Stage::Starting => {
                self.set_up(body, world);
                self.wait(body, world);
            }
            Stage::Waiting => self.wait(body, world),
            Stage::Lifting => {
                world.player.body.y = body.y - (self.lift.sin() >> 5);
                self.lift += LIFT_STEP;
                if self.lift == LIFT_END {
                    self.flight.aim(world, self.target, SPEED);
                    body.next_stage();
                }
            }
            Stage::Carrying => return self.carry(body, world),
        }
        world.expire(body);
    }
}

//! How a seesaw tips, and how a ball rests on it, is thrown by it and comes down again.

use crate::objects::IsKind;
use crate::prelude::*;

/// Tilts, which are a seesaw's frames too.
pub const RIGHT_DOWN: u8 = 0;
pub const LEVEL: u8 = 1;
pub const LEFT_DOWN: u8 = 2;
pub const ARM: Pixels = px(40);
/// It is level while a player is less than this far from its middle.
const MIDDLE: Pixels = px(8);
pub const PLANK: Look = Look::new("seesaw").layer(4).half_width(48);
pub const BALL: Look = Look::new("seesaw_ball").layer(4).half_width(12);
pub const BALL_HITBOX: Hitbox = Hitbox::radii(8, 8);
pub const THROWS: Throws = Throws {
    speeds: [(0x114, 0x818), (0xCC, 0xAF0), (0xA0, 0xE00)],
    hard_landing: Speed::px(10),
};
/// A ball's height above the pivot when its end is down, level and up.
const HEIGHTS: [Pixels; 3] = [px(8), px(28), px(47)];

/// A throw's speed when the seesaw was level, when it was not, and when he landed at this speed or more.
pub struct Throws {
    pub speeds: [(i16, i16); 3],
    pub hard_landing: Speed,
}

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct Balance {
    pub pivot: Vec2<Pixels>,
    /// The one that a seesaw is heading for, or that a ball holds it at.
    pub tilt: u8,
    pub seesaw: Option<SlotId>,
}

/// A kind of seesaw. Its own ball is of that kind too.
pub trait Plank: IsKind + Copy + Default {
    fn balance(&mut self) -> &mut Balance;
    /// How fast a player was falling when last nobody stood on it.
    fn landing_speed(&self) -> Speed;
}

/// The tilt that a player gives it by standing where he does.
pub fn tilt_under(player: &Body, plank: &Body) -> u8 {
    match player.x - plank.x {
        from_middle if from_middle.abs() < MIDDLE => LEVEL,
        from_middle if from_middle.is_positive() => RIGHT_DOWN,
        _ => LEFT_DOWN,
    }
}

fn tilt_as_placed(body: &Body) -> u8 {
    if body.status.flip_x {
        LEFT_DOWN
    } else {
        RIGHT_DOWN
    }
}

impl Balance {
    /// Only subtype 0 gets a ball, which starts in `ball_stage`.
    pub fn set_up_plank<P: Plank>(
        &mut self,
        body: &mut Body,
        world: &mut World,
        ball_stage: impl Named,
    ) {
        body.next_stage();
        body.dress_as_placed(PLANK);
        let mut ball = P::default();
        ball.balance().seesaw = Some(body.slot);
        if body.subtype == 0
            && let Some(ball) = world.objects.spawn_after(body, ball)
        {
            ball.enter(ball_stage);
            ball.move_to(body.position());
            ball.status = body.status;
        }
        body.frame = tilt_as_placed(body);
        (self.pivot.x, self.tilt) = (body.x, body.frame);
    }

    /// Moves a new ball from the pivot to the lower end.
    pub fn set_up_ball(&mut self, ball: &mut Body) {
        ball.next_stage();
        ball.dress_as_placed(BALL);
        ball.set_touch(Touch::Hazard, BALL_HITBOX);
        (self.pivot, self.tilt) = (ball.position(), tilt_as_placed(ball));
        ball.x += ARM.negated_if(ball.status.flip_x);
    }

    /// A frame a tick.
    pub fn tip(&mut self, plank: &mut Body, tilt: u8) {
        if plank.frame != tilt {
            plank.frame = plank
                .frame
                .wrapping_add_signed(tilt.cmp(&plank.frame) as i8);
            (self.tilt, plank.render.mirror_x) = (tilt, plank.frame == LEFT_DOWN);
        }
    }

    fn is_on_left(&self, ball: &Body) -> bool {
        ball.x.unsigned_lt(self.pivot.x)
    }

    fn resting_y(&self, ball: &Body, world: &mut World) -> Pixels {
        let tilt = world.body(self.seesaw.unwrap_or_default()).frame;
        self.pivot.y
            - world.pick(
                &HEIGHTS,
                if self.is_on_left(ball) {
                    LEFT_DOWN.wrapping_sub(tilt)
                } else {
                    tilt
                },
            )
    }

    /// Keeps the ball on its end, unless the seesaw has been tipped. Tells whether it is thrown.
    pub fn is_thrown<P: Plank>(&self, ball: &mut Body, world: &mut World, throws: &Throws) -> bool {
        let mut seesaw = world
            .objects
            .last_known::<P>(self.seesaw.unwrap_or_default());
        let (across, up) = throws.speeds[match self.tilt.abs_diff(seesaw.balance().tilt) {
            0 => {
                ball.move_to(Vec2::new(
                    self.pivot.x + ARM.negated_if(self.is_on_left(ball)),
                    self.resting_y(ball, world),
                ));
                (ball.x_sub, ball.y_sub) = (0, 0);
                return false;
            }
            1 => 0,
            _ => 1 + usize::from(seesaw.landing_speed() >= throws.hard_landing),
        }];
        ball.speed = Vec2::new(
            Speed::from_raw(across).negated_if(!self.is_on_left(ball)),
            Speed::from_raw(-up),
        );
        true
    }

    /// Moves a thrown ball, twice a tick until it is clear of the seesaw, and tells when it is down.
    pub fn lands(&self, ball: &mut Body, world: &mut World) -> bool {
        let is_rising = ball.speed.y.is_negative();
        ball.fall(GRAVITY);
        if is_rising && ball.y >= self.pivot.y - HEIGHTS[2] {
            ball.fall(GRAVITY);
        }
        !is_rising && self.is_down(ball, world)
    }

    pub fn is_down(&self, ball: &Body, world: &mut World) -> bool {
        ball.y >= self.resting_y(ball, world)
    }

    /// Stops the ball, and tips the seesaw its way. If that moves it, gives its slot and the speed that
    /// it throws its riders at.
    pub fn strike<P: Plank>(
        &mut self,
        ball: &mut Body,
        world: &mut World,
        on_left: bool,
    ) -> Option<(SlotId, Speed)> {
        let (slot, fall) = (
            self.seesaw.unwrap_or_default(),
            core::mem::take(&mut ball.speed).y,
        );
        self.tilt = if on_left { LEFT_DOWN } else { RIGHT_DOWN };
        (world.objects).tell(slot, |it: &mut P| it.balance().tilt = self.tilt);
        (world.body(slot).frame != self.tilt).then_some((slot, -fall))
    }
}

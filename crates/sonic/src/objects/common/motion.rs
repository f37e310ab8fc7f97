//! Ways of moving and of keeping time that several objects share.

use crate::cycles::Swing;
use crate::prelude::*;

/// A timer that starts again when it runs out.
#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct Repeater {
    pub timer: u16,
    pub period: u16,
}

impl Repeater {
    pub fn comes_round(&mut self) -> bool {
        let is_due = self.timer.runs_out();
        if is_due {
            self.timer = self.period;
        }
        is_due
    }
}

/// Tells when `delay` ticks have passed since `cause` first held.
pub fn is_triggered(timer: &mut u16, cause: bool, delay: u16) -> bool {
    if *timer != 0 {
        return timer.reaches_zero();
    }
    *timer = if cause { delay } else { 0 };
    false
}

/// For something that fires at a steady pace, but only on screen. It plays no script, and keeps the
/// wait and the interval in its animation's timer.
impl Body {
    pub(crate) fn fire_every(&mut self, interval: u8) {
        (self.animation.timer, self.animation.timer_low) = (interval as i8, interval);
    }

    pub(crate) fn is_due_to_fire(&mut self, world: &World) -> bool {
        if !self.animation.timer.reaches_zero() {
            return false;
        }
        self.fire_every(self.animation.timer_low);
        world.camera.sees(self.position(), px(0))
    }
}

/// A steady turn. The flips give the starting angle, and the subtype's upper half the speed, with a sign.
#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct Spin {
    /// In 65,536ths of a turn per tick.
    pub speed: i16,
    sub: u8,
}

impl Spin {
    pub fn as_placed(body: &mut Body) -> Self {
        body.angle = Angle::from_raw(body.quarters_by_flips() * Angle::QUARTER.raw());
        Self {
            speed: i16::from(body.subtype as i8 >> 4) * 128,
            sub: 0,
        }
    }

    pub fn turn(&mut self, body: &mut Body) {
        let angle =
            u16::from_be_bytes([body.angle.raw(), self.sub]).wrapping_add_signed(self.speed);
        (body.angle, self.sub) = (Angle::from_raw((angle >> 8) as u8), angle as u8);
    }
}

pub fn on_circle(centre: Vec2<Pixels>, angle: Angle, radius: u8) -> Vec2<Pixels> {
    let along = |factor: i16| px(((i32::from(radius) * i32::from(factor)) >> 8) as i16);
    centre + Vec2::new(along(angle.cos()), along(angle.sin()))
}

/// Each of these goes round a square of this radius, a side to each half of its swing.
pub const SQUARES: [(Swing, i16); 4] = [
    (Swing::Square1, 16),
    (Swing::Square2, 48),
    (Swing::Square3, 80),
    (Swing::Square4, 112),
];

impl Body {
    /// Its two flips, as a number of quarter turns.
    pub(crate) fn quarters_by_flips(&self) -> u8 {
        u8::from(self.status.flip_x) + 2 * u8::from(self.status.flip_y)
    }

    /// Goes on with the other animation of a pair, and tells whether that is the second.
    pub(crate) fn play_other(&mut self) -> bool {
        self.animation.current ^= 1;
        self.animation.current % 2 == 1
    }

    /// Passes its flips on to its picture now, and not with its next frame.
    pub(crate) fn show_flips(&mut self) {
        (self.render.mirror_x, self.render.mirror_y) = (self.status.flip_x, self.status.flip_y);
    }

    /// Hurts with this hitbox, or else cannot be touched at all.
    pub(crate) fn harm_if(&mut self, harms: bool, hitbox: Hitbox) {
        if harms {
            self.set_touch(Touch::Hazard, hitbox)
        } else {
            self.make_untouchable()
        }
    }

    /// Swaps between a pair of frames, every `delay + 1` ticks.
    pub(crate) fn alternate_frames(&mut self, delay: i8) {
        if self.animation.timer.runs_out() {
            (self.animation.timer, self.frame) = (delay, self.frame ^ 1);
        }
    }
}

impl World {
    /// How far a swing of `span` has taken an object from its home. A flipped one starts at the far end.
    pub(crate) fn swung(&self, body: &Body, swing: Swing, span: i16) -> Pixels {
        self.oscillators.offset(swing, span, body.status.flip_x)
    }

    /// Whether an object on its way down has met the floor.
    pub(crate) fn comes_down(&mut self, body: &mut Body) -> bool {
        !body.speed.y.is_negative() && self.lands(body)
    }

    /// Whether its left or its right side is at a wall.
    pub(crate) fn meets_wall(&mut self, body: &Body, left: bool) -> bool {
        let side = body.half_width();
        self.is_at_wall(body, if left { -side - 1 } else { side })
    }

    /// For an object that has to look right before a pause stops it: whether one is beginning, or
    /// `was_paused` and still is.
    pub(crate) fn is_pausing(&self, was_paused: bool) -> bool {
        if was_paused {
            self.session.paused
        } else {
            self.pad.pressed.any(Buttons::START)
        }
    }

    /// Where a square's swing is on the top (0), right, bottom or left side.
    pub(crate) fn on_square(&self, (swing, radius): (Swing, i16), side: u8) -> Vec2<Pixels> {
        // The smallest square shares the swing of one twice its size.
        let along = self.oscillators.get(swing).offset() >> u32::from(swing == Swing::Square1);
        let radius = px(radius);
        let (out, back) = (along - radius, radius - 1 - along);
        match side {
            0 => Vec2::new(out, -radius),
            1 => Vec2::new(radius, back),
            2 => Vec2::new(back, radius),
            _ => Vec2::new(-radius, out),
        }
    }

    /// One of four places on the circle that two swings make, one way round or the other.
    pub(crate) fn on_swung_circle(
        &self,
        swings: [Swing; 2],
        radius: i16,
        [is_quarter_on, is_opposite, is_mirrored]: [bool; 3],
    ) -> Vec2<Pixels> {
        let [x, y] = swings
            .map(|swing| (self.oscillators.get(swing).offset() - radius).negated_if(is_opposite));
        let (x, y) = if is_quarter_on { (y, -x) } else { (x, y) };
        Vec2::new(x.negated_if(is_mirrored), y)
    }

    /// Whether the level remembers that this object has done its work.
    pub(crate) fn was_done(&mut self, body: &Body) -> bool {
        body.memory != 0 && self.memory_of(body).has(0)
    }

    pub(crate) fn note_done(&mut self, body: &Body, is_done: bool) {
        match (body.memory, is_done) {
            (0, _) => {}
            (_, true) => self.memory_of(body).set(0),
            (_, false) => self.memory_of(body).clear(0),
        }
    }

    /// A door at the end of its way takes up its other motion, and the level remembers which.
    pub(crate) fn end_slide(&mut self, body: &mut Body, has_opened: bool) {
        body.subtype = body
            .subtype
            .wrapping_add_signed(if has_opened { 1 } else { -1 });
        self.note_done(body, has_opened);
    }

    pub(crate) fn is_pressed(&self, switch: u8) -> bool {
        self.events.switches[usize::from(switch % 16)] & 1 != 0
    }
}

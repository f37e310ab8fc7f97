//! What every object has, whatever its kind. It outlives deletion and changes of kind.

use crate::animation::Animation;
use crate::player::Elements;
use crate::prelude::*;

pub const GRAVITY: Speed = Speed::from_raw(0x38); // 0.21875 px/tick²

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Fields)]
#[non_exhaustive]
pub struct Body {
    #[fields(skip)]
    pub(crate) slot: SlotId,
    pub x: Pixels,
    pub(crate) x_sub: u16,
    pub y: Pixels,
    pub(crate) y_sub: u16,
    pub speed: Vec2<Speed>,
    /// Along the ground.
    pub ground_speed: Speed,
    pub angle: Angle,
    /// How far its feet are below its centre.
    pub(crate) height_radius: u8,
    pub(crate) width_radius: u8,
    /// For drawing and for standing on.
    pub(crate) half_width: u8,
    /// For drawing, in games that have it.
    pub(crate) half_height: u8,

    /// Its place in its kind's list of stages. Others move it on too: a touch, a landing, a script.
    pub(crate) stage: u8,
    /// A stage within the stage. For a solid, 1 means that the player stands on it.
    pub(crate) phase: u8,
    pub(crate) subtype: u8,
    pub(crate) second_subtype: u8,
    #[fields(flatten)]
    pub(crate) status: Status,
    /// Which entry of the level's memory is its own; 0 if it is not remembered.
    pub(crate) memory: u8,
    /// The same, in games that remember every placed object.
    pub(crate) entry: Option<u16>,
    pub(crate) reaction: Reaction,
    /// Raised while one of Super Tails' Flickies is after it.
    pub(crate) hunted: u8,

    pub(crate) touch: Touch,
    pub(crate) hitbox: Hitbox,
    /// Hits left for a boss. Touches not yet answered for a bumper.
    pub(crate) hits: u8,

    pub(crate) sprites: Sprites,
    pub(crate) art: Art,
    /// Drawn over all scenery.
    pub(crate) in_front: bool,
    /// Lower layers are drawn over higher ones.
    pub(crate) layer: u8,
    pub(crate) frame: u8,
    pub(crate) animation: Animation,
    #[fields(flatten)]
    pub(crate) render: Render,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Fields)]
pub struct Status {
    /// As placed. Animation passes the flips on to the picture.
    pub flip_x: bool,
    pub flip_y: bool,
    /// The player stands on it.
    pub ridden: bool,
    /// The player pushes against it.
    pub pushed: bool,
    /// The same two for the sidekick.
    pub sidekick_rides: bool,
    pub sidekick_pushes: bool,
    /// Also set on things whose edge the player never balances on.
    pub defeated: bool,
    /// Free for a kind's own use. Games with a sidekick have the first only.
    pub marks: [bool; 3],
}

impl Status {
    /// Whether the player in this slot stands on it.
    pub fn rider(&mut self, player: SlotId) -> &mut bool {
        if player == SlotId::PLAYER {
            &mut self.ridden
        } else {
            &mut self.sidekick_rides
        }
    }

    /// Whether the player in this slot pushes against it.
    pub fn pusher(&mut self, player: SlotId) -> &mut bool {
        if player == SlotId::PLAYER {
            &mut self.pushed
        } else {
            &mut self.sidekick_pushes
        }
    }

    pub fn has_rider(self) -> bool {
        self.ridden || self.sidekick_rides
    }
}

/// What shields do about a hazard.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Fields)]
pub struct Reaction {
    pub deflectable: bool,
    /// The shields that it cannot hurt.
    #[fields(flatten)]
    pub elements: Elements,
}

/// What an object's position is measured from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Fields)]
pub enum Space {
    #[default]
    Screen,
    Level,
    Background,
    FarBackground,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Fields)]
pub struct Render {
    pub mirror_x: bool,
    pub mirror_y: bool,
    pub space: Space,
    /// Its own height decides whether it is on screen, not the usual 32 pixels.
    pub tall: bool,
    pub single_piece: bool,
    /// On the far half of a loop.
    pub behind_loop: bool,
    /// Drawn as a group of sprites: see [`Body::dress_as_group`].
    pub group: bool,
    /// As of its last drawing.
    pub on_screen: bool,
}

impl Render {
    pub const SCREEN: Self = Self {
        mirror_x: false,
        mirror_y: false,
        space: Space::Screen,
        tall: false,
        single_piece: false,
        behind_loop: false,
        group: false,
        on_screen: false,
    };
    pub const LEVEL: Self = Self {
        space: Space::Level,
        ..Self::SCREEN
    };
}

/// How an object is drawn.
#[derive(Clone, Copy, Debug)]
pub struct Look {
    pub sprites: Sprites,
    pub art: Art,
    pub in_front: bool,
    pub layer: u8,
    pub half_width: u8,
    /// 0 leaves it as it is.
    pub half_height: u8,
}

impl Look {
    /// With the sprites and the art of this name.
    pub const fn new(name: &str) -> Self {
        Self {
            sprites: Sprites::named(name),
            art: Art::named(name),
            in_front: false,
            layer: 0,
            half_width: 0,
            half_height: 0,
        }
    }

    pub const fn art(self, name: &str) -> Self {
        Self {
            art: Art::named(name),
            ..self
        }
    }

    pub const fn in_front(self) -> Self {
        Self {
            in_front: true,
            ..self
        }
    }

    pub const fn layer(self, layer: u8) -> Self {
        Self { layer, ..self }
    }

    pub const fn half_width(self, half_width: u8) -> Self {
        Self { half_width, ..self }
    }

    pub const fn half_size(self, half_width: u8, half_height: u8) -> Self {
        Self {
            half_width,
            half_height,
            ..self
        }
    }
}

impl Body {
    pub(crate) fn blank(slot: SlotId) -> Self {
        Self {
            slot,
            ..Self::default()
        }
    }

    /// Takes on a look, upright and in the level.
    pub(crate) fn dress(&mut self, look: Look) {
        self.render = Render::SCREEN;
        self.dress_as_placed(look);
    }

    /// Takes on a look in the level, and stays mirrored as it is.
    pub(crate) fn dress_as_placed(&mut self, look: Look) {
        (self.sprites, self.art, self.in_front) = (look.sprites, look.art, look.in_front);
        (self.layer, self.half_width) = (look.layer, look.half_width);
        if look.half_height != 0 {
            self.half_height = look.half_height;
        }
        self.render.space = Space::Level;
    }

    /// Takes on a look, fixed to the screen.
    pub(crate) fn dress_on_screen(&mut self, look: Look) {
        self.dress(look);
        self.render = Render::SCREEN;
    }

    pub fn position(&self) -> Vec2<Pixels> {
        Vec2::new(self.x, self.y)
    }

    /// `speed`, the way that it faces. A badnik that is not flipped faces left.
    pub(crate) fn forwards(&self, speed: Speed) -> Speed {
        speed.negated_if(!self.status.flip_x)
    }

    /// The point that is `offset.x` in front of it and `offset.y` below.
    pub(crate) fn ahead(&self, offset: Vec2<Pixels>) -> Vec2<Pixels> {
        self.position() + Vec2::new(offset.x.negated_if(!self.status.flip_x), offset.y)
    }

    /// Turns towards `x`, and tells how far off that is.
    pub(crate) fn face(&mut self, x: Pixels) -> Pixels {
        self.status.flip_x = !x.unsigned_lt(self.x);
        (x - self.x).abs()
    }

    /// Whether its centre is in the box that has this top left corner.
    pub(crate) fn is_in_box(&self, corner: Vec2<Pixels>, size: Vec2<Pixels>) -> bool {
        let is_in = |at: Pixels, start: Pixels, length| {
            !at.unsigned_lt(start) && at.unsigned_lt(start + length)
        };
        is_in(self.x, corner.x, size.x) && is_in(self.y, corner.y, size.y)
    }

    pub(crate) fn turn_round(&mut self) {
        self.status.flip_x ^= true;
    }

    /// Turns round, picture and all, and heads back.
    pub(crate) fn turn_back(&mut self) {
        self.turn_round();
        (self.render.mirror_x, self.speed.x) = (!self.render.mirror_x, -self.speed.x);
    }

    /// For a part of `whole`: goes where that is, and faces and shows as that does.
    pub(crate) fn follow(&mut self, whole: &Self) {
        self.move_to(whole.position());
        (self.status, self.render) = (whole.status, whole.render);
    }

    /// Goes to where `other` is, to the subpixel.
    pub(crate) fn take_place_of(&mut self, other: &Self) {
        self.move_to(other.position());
        (self.x_sub, self.y_sub) = (other.x_sub, other.y_sub);
    }

    /// Changes to the other of two palettes.
    pub(crate) fn flicker(&mut self, [first, second]: [Art; 2]) {
        self.art = if self.art == first { second } else { first };
    }

    /// Leaves the subpixels as they are.
    pub(crate) fn move_to(&mut self, position: Vec2<Pixels>) {
        (self.x, self.y) = (position.x, position.y);
    }

    /// Something fixed to the screen has no subpixels, and keeps its height in their place.
    pub(crate) fn place_on_screen(&mut self, x: Pixels, y: u16) {
        (self.x, self.x_sub) = (x, y);
    }

    pub(crate) fn exact_position(&self) -> Vec2<Position> {
        Vec2::new(
            Position {
                pixel: self.x,
                sub: self.x_sub,
            },
            Position {
                pixel: self.y,
                sub: self.y_sub,
            },
        )
    }

    /// Where its speed will have taken it in a tick.
    pub(crate) fn next_position(&self) -> Vec2<Pixels> {
        let now = self.exact_position();
        Vec2::new((now.x + self.speed.x).pixel, (now.y + self.speed.y).pixel)
    }

    pub(crate) fn shift(&mut self, by: Vec2<Speed>) {
        let now = self.exact_position();
        Position {
            pixel: self.x,
            sub: self.x_sub,
        } = now.x + by.x;
        Position {
            pixel: self.y,
            sub: self.y_sub,
        } = now.y + by.y;
    }

    /// Moves by its speed.
    pub(crate) fn advance(&mut self) {
        self.shift(self.speed);
    }

    /// Moves by its speed, then gains `gravity`.
    pub(crate) fn fall(&mut self, gravity: Speed) {
        self.advance();
        self.speed.y += gravity;
    }

    pub(crate) fn set_radii(&mut self, width: u8, height: u8) {
        (self.width_radius, self.height_radius) = (width, height);
    }

    pub(crate) fn height_radius(&self) -> Pixels {
        px((self.height_radius as i8).into())
    }

    pub(crate) fn width_radius(&self) -> Pixels {
        px((self.width_radius as i8).into())
    }

    pub(crate) fn half_width(&self) -> Pixels {
        px(self.half_width.into())
    }

    pub(crate) fn enter(&mut self, stage: impl Named) {
        self.stage = stage.ordinal();
    }

    pub(crate) fn is_in(&self, stage: impl Named) -> bool {
        self.stage == stage.ordinal()
    }

    /// Whether it is in this stage or a later one.
    pub(crate) fn has_reached(&self, stage: impl Named) -> bool {
        self.stage >= stage.ordinal()
    }

    pub(crate) fn next_stage(&mut self) {
        self.stage = self.stage.wrapping_add(1);
    }

    pub(crate) fn enter_phase(&mut self, phase: impl Named) {
        self.phase = phase.ordinal();
    }

    /// Shows the next of `frames` frames every `delay + 1` ticks, without a script, and tells when
    /// the last one is over.
    pub(crate) fn flick_through(&mut self, frames: u8, delay: i8) -> bool {
        if !self.animation.timer.runs_out() {
            return false;
        }
        self.animation.timer = delay;
        self.frame = self.frame.wrapping_add(1);
        self.frame == frames
    }
}

impl World {
    /// The object's phase, as one of its kind's.
    pub(crate) fn phase_of<P: Named>(&mut self, body: &Body) -> P {
        self.pick(P::ALL, body.phase)
    }
}

//! A great slab of ground that rises and sinks. One kind dips into the lava under the player, and catches fire.

use super::GrassFire;
use crate::cycles::Swing;
use crate::prelude::*;
use crate::solids::Solid;

/// Each motion but the first and the last, and how far it goes.
const SWINGS: [(Swing, i16); 4] = [
    (Swing::Span32, 32),
    (Swing::Span48, 48),
    (Swing::Span64, 64),
    (Swing::Span96, 96),
];
/// In the subtype. Its lowest three bits are the motion, and its upper half is the outline at first.
const STILL: u8 = 0;
const SINKS: u8 = 5;
const REVERSED: u8 = 0x08;

/// It sinks 16 pixels along a quarter of a sine wave, and catches fire half way through that.
const SINK_STEP: u8 = 4;
const RISE_STEP: u8 = 2;
const FIRE_FROM: Angle = Angle::EIGHTH;
const FIRE_START: Vec2<Pixels> = Vec2::new(px(-64), px(5));
const MOST_FIRES: usize = 9;

const LOOK: Look = Look::new("grassy_platform")
    .art("level")
    .in_front()
    .layer(5);
const HEIGHT_RADIUS: u8 = 64;

#[derive(Clone, Copy, Debug, Default, PartialEq, Fields)]
pub enum Outline {
    #[default]
    None,
    Hill,
    Slope,
    Column,
}

impl Outline {
    /// How far its top is above its centre, in each 2-pixel column.
    pub fn height(self, column: Pixels) -> Pixels {
        match self {
            Self::Hill => px(32) + (column - 13).min(px(62) - column).clamp(px(0), px(16)),
            Self::Slope => {
                px(32)
                    + (column - 5)
                        .min((px(86) - column).max(px(16)))
                        .clamp(px(0), px(32))
            }
            Self::Column | Self::None => px(48),
        }
    }

    fn solid(self) -> Solid {
        if self == Self::Column {
            Solid::new(32, 48)
        } else {
            Solid::new(64, 32)
        }
    }
}

#[derive(Clone, Copy, PartialEq, Fields)]
pub enum Stage {
    Starting,
    Solid,
}

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct GrassyPlatform {
    home: Vec2<Pixels>,
    outline: Outline,
    sink: Angle,
    burning: bool,
    fire_count: u8,
    fires: [SlotId; MOST_FIRES],
}

impl GrassyPlatform {
    /// Fails if its list is full.
    pub fn add_fire(&mut self, fire: SlotId) -> Option<()> {
        *self.fires.get_mut(usize::from(self.fire_count))? = fire;
        self.fire_count += 1;
        Some(())
    }

    fn fires(&self) -> &[SlotId] {
        &self.fires[..usize::from(self.fire_count).min(MOST_FIRES)]
    }

    fn set_up(&mut self, body: &mut Body, world: &mut World) {
        body.next_stage();
        (body.frame, body.subtype) = (body.subtype / 16 % 8, body.subtype % 16);
        (self.home, self.outline) = (body.position(), world.pick(&Outline::ALL[1..], body.frame));
        body.dress(LOOK.half_width(self.outline.solid().half_width.raw() as u8));
        (body.height_radius, body.render.tall) = (HEIGHT_RADIUS, true);
    }

    fn sink(&mut self, body: &mut Body, world: &mut World) {
        let sink = self.sink.raw();
        let sink = if body.is_stood_on() {
            sink.saturating_add(SINK_STEP)
        } else {
            sink.saturating_sub(RISE_STEP)
        };
        self.sink = Angle::from_raw(sink).min(Angle::QUARTER);
        let depth = px(self.sink.sin() >> 4);
        body.y = self.home.y + depth;
        if self.sink == FIRE_FROM && !self.burning {
            self.burning = true;
            let fire = GrassFire::running(body.slot, self.outline, self.home.y + FIRE_START.y);
            if let Some(fire) = world.objects.spawn_after(body, fire) {
                fire.x = body.x + FIRE_START.x;
                self.add_fire(fire.slot);
            }
        }
        for &slot in self.fires() {
            (world.objects).tell(slot, |fire: &mut GrassFire| fire.depth = depth);
        }
    }

    fn bear_player(&self, body: &mut Body, world: &mut World) {
        let solid = self.outline.solid();
        let height = self
            .outline
            .height(world.player_along(body, solid.reach()) >> 1);
        if !body.is_stood_on() {
            world.meet_raised_solid(body, solid, height - self.outline.height(px(0)));
        } else if world.keep_standing(body, solid.reach()) {
            world.stand_player_at(body.y - height);
        }
    }

    fn go_out(&mut self, world: &mut World) {
        self.fires()
            .iter()
            .for_each(|&fire| world.objects.delete(fire));
        if self.fire_count != 0 {
            *self = Self {
                home: self.home,
                outline: self.outline,
                ..Self::default()
            };
        }
    }
}

impl Behaviour for GrassyPlatform {
    type Stage = Stage;

    fn tick(&mut self, stage: Stage, body: &mut Body, world: &mut World) {
        if stage == Stage::Starting {
            self.set_up(body, world);
        }
        match body.subtype % 8 {
            STILL => {}
            SINKS => self.sink(body, world),
            motion => {
                let (swing, span) = world.pick(&SWINGS, motion - 1);
                body.y = self.home.y
                    - world
                        .oscillators
                        .offset(swing, span, body.subtype & REVERSED != 0);
            }
        }
        self.bear_player(body, world);
        if self.burning && !body.render.on_screen {
            world.draw(body);
            self.go_out(world);
        } else {
            world.draw_and_expire(body, self.home.x);
        }
    }
}

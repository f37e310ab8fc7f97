//! The pollen, or in autumn the leaves, that a player kicks up by running or by landing hard.

use crate::animation::OUT_OF_RANGE;
use crate::prelude::*;
use crate::terrain::Path;

const LOOK: Look = Look::new("pollen").in_front().half_size(4, 4);
const SMALL_LEAF: Look = LOOK.art("leaves");
const LARGE_LEAF: Look = Look {
    sprites: Sprites::named("leaves"),
    ..SMALL_LEAF
};
/// Of each eight leaves.
const IS_SMALL: [bool; 8] = [false, false, true, false, false, false, true, true];
/// No more is raised while there is this much. Each tick on the ground has one chance in four.
const MOST: u8 = 16;
const CHANCES: u16 = 4;

/// Running from the first speed on kicks one up at the second, and a 16th of what he is faster.
const KICKING_FROM: Speed = Speed::px(5);
const KICK: Speed = Speed::px(2);
const KICK_DROP: Pixels = px(16);

/// Landing from this speed on throws six. Each has up to 1 px/tick more or less across, and more upwards.
const BURSTING_FROM: Speed = Speed::px(4);
const BURST: [(i16, i16); 6] = [
    (0x80, 0),
    (0x100, -0x40),
    (0x180, -0x80),
    (-0x80, 0),
    (-0x100, -0x40),
    (-0x180, -0x80),
];
const BURST_DROP: Pixels = px(24);

/// In 256ths, and up to 3 more. It is four times as heavy on its way up.
const LEAST_WEIGHT: u16 = 2;
const FLUTTER: Angle = Angle::from_raw(4);
const FRAME_DELAY: i8 = 7;
const LEFTWARD_FRAMES: u8 = 2;

#[derive(Clone, Copy, Fields)]
pub enum SourceStage {
    Watching,
}

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct PollenSource {
    /// Each player's y speed when he was last in the air.
    falls: [Speed; 2],
    leaves_raised: u8,
}

fn weight(random: u16) -> Speed {
    Speed::from_raw((LEAST_WEIGHT + random % 4) as i16)
}

impl PollenSource {
    /// Gives the slot of a speck that is `drop` below the player, and has yet to be thrown.
    fn raise(&mut self, drop: Pixels, body: &Body, world: &mut World) -> Option<SlotId> {
        let position = world.player.body.position() + Direction::Down.offset(drop);
        let speck = world.objects.spawn_after(body, Pollen::default())?;
        let is_autumn = world.later.woods.autumn != 0;
        speck.dress_as_placed(
            match IS_SMALL[usize::from(self.leaves_raised) % IS_SMALL.len()] {
                _ if !is_autumn => LOOK,
                true => SMALL_LEAF,
                false => LARGE_LEAF,
            },
        );
        speck.move_to(position);
        self.leaves_raised = self.leaves_raised.wrapping_add(is_autumn.into());
        world.later.woods.pollen = world.later.woods.pollen.wrapping_add(1);
        Some(speck.slot)
    }

    fn burst(&mut self, body: &Body, world: &mut World) {
        for (across, up) in BURST {
            let Some(slot) = self.raise(BURST_DROP, body, world) else {
                break;
            };
            let (first, second) = world.random.next_and_previous();
            let across = across + (first % 0x200) as i16 - 0x100;
            let [angle, spare] = first.to_be_bytes();
            let speck = world.objects.slot_mut(slot);
            speck.kind = Pollen {
                weight: weight(across as u16),
                spare,
            }
            .into();
            speck.body.enter(Stage::Thrown);
            speck.body.angle = Angle::from_raw(angle);
            speck.body.speed = Vec2::new(
                Speed::from_raw(across),
                Speed::from_raw(up - (second % 0x100) as i16),
            );
        }
    }

    fn watch(&mut self, body: &Body, world: &mut World) {
        let (player, fall) = (world.player, &mut self.falls[world.who().index()]);
        if player.path != Path::First {
            return;
        } else if player.airborne {
            *fall = player.body.speed.y;
            return;
        }
        let (chance, random) = world.random.next_and_previous();
        if !chance.is_multiple_of(CHANCES) {
            return;
        }
        // Original bug: one who has landed on his way up counts as having fallen very fast.
        if !core::mem::take(fall).unsigned_lt(BURSTING_FROM) && !player.on_object {
            return self.burst(body, world);
        }
        let speed = player.body.speed.x.abs();
        if !speed.unsigned_lt(KICKING_FROM)
            && let Some(slot) = self.raise(KICK_DROP, body, world)
        {
            let speck = world.objects.slot_mut(slot);
            speck.kind = Pollen {
                weight: weight(random),
                spare: 0,
            }
            .into();
            speck.body.speed.y = -(KICK + ((speed - KICKING_FROM) >> 4));
        }
    }
}

impl Behaviour for PollenSource {
    type Stage = SourceStage;

    fn tick(&mut self, _: SourceStage, body: &mut Body, world: &mut World) {
        if world.later.woods.pollen < MOST {
            world.each_player(|world| {
                if !world.player.is_sidekick() || world.player.body.render.on_screen {
                    self.watch(body, world);
                }
            });
        }
    }
}

#[derive(Clone, Copy, PartialEq, Fields)]
pub enum Stage {
    Kicked,
    Thrown,
    Floating,
}

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct Pollen {
    weight: Speed,
    /// The rest of the random number that gave it its angle.
    spare: u8,
}

impl Behaviour for Pollen {
    type Stage = Stage;

    fn tick(&mut self, stage: Stage, body: &mut Body, world: &mut World) {
        if stage == Stage::Floating {
            body.speed.x = Speed::from_raw(body.angle.sin());
            body.angle += FLUTTER;
            body.fall(self.weight);
            if !body.render.on_screen {
                (body.x, world.later.woods.pollen) =
                    (OUT_OF_RANGE, world.later.woods.pollen.wrapping_sub(1));
            }
        } else {
            body.fall(self.weight * 4);
            if !body.speed.y.is_negative() {
                body.enter(Stage::Floating);
                if stage == Stage::Kicked {
                    body.angle = Angle::from_raw(world.session.ticks as u8);
                }
            }
        }
        if body.animation.timer.runs_out() {
            body.animation.timer = FRAME_DELAY;
            body.frame = body.frame.wrapping_add(1) % 2
                + LEFTWARD_FRAMES * u8::from(body.speed.x.is_negative());
        }
        if stage == Stage::Floating {
            world.draw_or_put_away(body)
        } else {
            world.draw(body)
        }
    }
}

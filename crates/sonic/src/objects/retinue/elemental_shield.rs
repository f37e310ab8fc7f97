//! The fire, lightning and bubble shields, and the insta-shield that is there in their absence.

use super::{DriftingSmoke, Spark};
use crate::body::Status;
use crate::player::{Ability, Elements, Pose, ShieldPose};
use crate::prelude::*;

pub(super) struct Design {
    pub look: Look,
    pub animations: Animations,
    /// Its art in the ROM, and which tiles each frame needs of that.
    tiles: Sprites,
    tile_lists: Sprites,
    /// From this frame on it is drawn behind him.
    first_far_frame: u8,
}

const fn design([name, tiles, tile_lists]: [&str; 3], first_far_frame: u8) -> Design {
    Design {
        look: Look::new(name)
            .art("shield")
            .layer(NEAR_LAYER)
            .half_size(24, 24),
        animations: Animations::named(name),
        tiles: Sprites::named(tiles),
        tile_lists: Sprites::named(tile_lists),
        first_far_frame,
    }
}

const INSTA: Design = design(["insta_shield", "insta_tiles", "insta_tile_lists"], u8::MAX);
const FIRE: Design = design(["fire_shield", "fire_tiles", "fire_tile_lists"], 15);
pub(super) const LIGHTNING: Design = design(
    [
        "lightning_shield",
        "lightning_tiles",
        "lightning_tile_lists",
    ],
    14,
);
const BUBBLE: Design = design(
    ["bubble_shield", "bubble_tiles", "bubble_tile_lists"],
    u8::MAX,
);
const NEAR_LAYER: u8 = 1;
const FAR_LAYER: u8 = 4;
/// The byte of video memory that its tiles are loaded to.
const LOADS_TO: u16 = 0xF380;
/// The insta-shield's attack ends at the first. It loads tiles only in the other two.
const LAST_FLASH_FRAME: u8 = 7;
const FLASH_LOADS: [u8; 2] = [0, 3];
/// Lightning turns the water white for a tick more than this.
const SHORT_DELAY: i8 = 3;

#[derive(Clone, Copy, PartialEq, Fields)]
pub enum Stage {
    StartingInsta,
    Insta,
    StartingFire,
    Fire,
    StartingLightning,
    Lightning,
    StartingBubble,
    Bubble,
    ShortingOut,
}

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct ElementalShield {
    player: Option<SlotId>,
    tiles: Sprites,
    tile_lists: Sprites,
    loads_to: u16,
    loaded_frame: u8,
}

impl ElementalShield {
    /// To the player in question, in place of the one that he has.
    pub fn give(world: &mut World, elements: Elements) {
        let (who, slot) = (
            world.who(),
            world.rules.table.retinues[world.who().index()].shield,
        );
        (world.power_ups.shield, world.power_ups.elements) = (true, elements);
        world.objects.summon::<Self>(slot).enter(match elements {
            Elements { fire: true, .. } => Stage::StartingFire,
            Elements {
                lightning: true, ..
            } => Stage::StartingLightning,
            _ => Stage::StartingBubble,
        });
        if let Some(shield) = world.objects.get_mut::<Self>(slot) {
            shield.player = Some(who);
        }
    }

    fn set_up(&mut self, design: &Design, body: &mut Body, world: &mut World) {
        body.next_stage();
        body.dress(Look {
            in_front: world.leader().body.in_front,
            ..design.look
        });
        body.play(ShieldPose::Resting);
        body.animation.shown = ShieldPose::Attacking.ordinal();
        (
            self.tiles,
            self.tile_lists,
            self.loads_to,
            self.loaded_frame,
        ) = (design.tiles, design.tile_lists, LOADS_TO, u8::MAX);
        if body.is_in(Stage::Bubble) {
            world.refill_air();
        }
    }

    fn flash(&mut self, body: &mut Body, world: &mut World) {
        follow(body, world);
        world.animate(body, INSTA.animations);
        if body.frame == LAST_FLASH_FRAME
            && (world.player.ability.state != 0 || !world.rules.later.revised_shields)
        {
            world.player.ability.state = Ability::SPENT;
        }
        if FLASH_LOADS.contains(&body.frame) {
            self.loaded_frame = body.frame;
        }
        world.draw(body);
    }

    fn protect(&mut self, design: &Design, body: &mut Body, world: &mut World) {
        let is_doused = world.player.underwater && !body.is_in(Stage::Bubble);
        if !world.power_ups.shield || is_doused {
            return go_out(body, world);
        }
        if body.is_in(Stage::Fire) && !body.is_playing(ShieldPose::Resting) {
            // A dash keeps the way that it began.
            body.move_to(world.player.body.position());
        } else {
            follow(body, world);
        }
        if body.is_in(Stage::Lightning) && !body.is_playing(ShieldPose::Resting) {
            Spark::scatter(body, world, ShieldPose::Attacking);
            body.play(ShieldPose::Resting);
        }
        world.animate(body, design.animations);
        body.layer = if body.frame < design.first_far_frame {
            NEAR_LAYER
        } else {
            FAR_LAYER
        };
        self.loaded_frame = body.frame;
        world.draw(body);
    }
}

fn follow(body: &mut Body, world: &World) {
    let player = &world.player;
    body.move_to(player.body.position());
    body.status = Status {
        flip_x: player.facing_left,
        flip_y: world.events.gravity_reversed,
        ..Status::default()
    };
    body.in_front = player.body.in_front;
}

/// Original bug: Tails and Knuckles are left with an insta-shield too, which they cannot use.
fn go_out(body: &mut Body, world: &mut World) {
    let is_doused = world.power_ups.shield;
    world.power_ups.lose_shield();
    if is_doused && body.is_in(Stage::Fire) {
        world.objects.spawn_at(body.position(), DriftingSmoke);
    } else if is_doused && !world.session.fading {
        body.animation.timer = SHORT_DELAY;
        return body.enter(Stage::ShortingOut);
    }
    body.enter(Stage::StartingInsta);
}

impl Behaviour for ElementalShield {
    type Stage = Stage;

    fn tick(&mut self, stage: Stage, body: &mut Body, world: &mut World) {
        let (design, is_new) = match stage {
            Stage::StartingInsta | Stage::Insta => (&INSTA, stage == Stage::StartingInsta),
            Stage::StartingFire | Stage::Fire => (&FIRE, stage == Stage::StartingFire),
            Stage::StartingLightning | Stage::Lightning => {
                (&LIGHTNING, stage == Stage::StartingLightning)
            }
            Stage::StartingBubble | Stage::Bubble => (&BUBBLE, stage == Stage::StartingBubble),
            Stage::ShortingOut => {
                if body.animation.timer.runs_out() {
                    body.enter(Stage::StartingInsta);
                }
                return;
            }
        };
        world.as_player(self.player.unwrap_or_default(), |world| {
            if is_new {
                self.set_up(design, body, world);
            }
            if world.power_ups.invincible {
            } else if body.is_in(Stage::Insta) {
                self.flash(body, world);
            } else if !world.player.body.is_playing(Pose::Vanish) {
                self.protect(design, body, world);
            }
        });
    }
}

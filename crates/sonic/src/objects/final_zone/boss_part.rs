//! The final boss's control panel, and his ship: its legs, hull, cockpit and flame.

use super::boss::{FinalBoss, HALL, LOOK, Phase, Stage};
use crate::objects::common::{Blast, EGGMAN, EggmanPose};
use crate::prelude::*;

/// From the hall's corner.
const PANEL_PLACE: Vec2<Pixels> = Vec2::new(px(352), px(128));
const SHIP_PLACE: Vec2<Pixels> = Vec2::new(px(656), px(134));
const PANEL: Look = Look::new("piston").layer(1);
const PANEL_FRAME: u8 = 11;
const LEGS: Look = Look::new("ship_legs").layer(3);
/// The legs fold up in three frames of this long.
const FOLD_TICKS: i8 = 20;
const LEG_FRAMES: u8 = 3;
const EMPTY_COCKPIT_FRAME: u8 = 10;
const WRECK: Look = Look::new("wrecked_ship").art("ship_legs").layer(2);
const EGGMAN_ANIMATIONS: Animations = Animations::named("eggman");
const WRECK_ANIMATIONS: Animations = Animations::named("wrecked_ship");

/// Its stage, its look, its place, and its width and height radii.
type Design = (Stage, Look, Vec2<Pixels>, (u8, u8));

const PARTS: [Design; 5] = [
    (Stage::Panel, PANEL, PANEL_PLACE, (18, 8)),
    (Stage::Legs, LEGS, SHIP_PLACE, (0, 0)),
    (Stage::Cockpit, LOOK.layer(3), SHIP_PLACE, (0, 0)),
    (Stage::EmptyShip, EGGMAN.half_width(0), SHIP_PLACE, (32, 32)),
    (Stage::Flame, EGGMAN.half_width(0), SHIP_PLACE, (0, 0)),
];

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct FinalBossPart {
    boss: Option<SlotId>,
}

impl FinalBossPart {
    pub(super) fn add_all(boss: &Body, world: &mut World) {
        for (stage, look, place, (width, height)) in PARTS {
            let Some(slot) = world
                .objects
                .spawn_after(
                    boss,
                    Self {
                        boss: Some(boss.slot),
                    },
                )
                .map(|it| it.slot)
            else {
                return;
            };
            let mut part = *world.body(slot);
            part.enter(stage);
            part.dress(look);
            part.move_to(HALL + place);
            world.set_final_boss_width(&mut part, width);
            part.height_radius = height;
            *world.body_mut(slot) = part;
        }
    }
}

/// Tells whether it stays.
fn show_pilot(body: &mut Body, boss: &Body, world: &mut World) -> bool {
    if boss.hits as i8 > 0 {
        (body.sprites, body.art) = (EGGMAN.sprites, EGGMAN.art);
        body.play(EggmanPose::Panicking);
        world.animate(body, EGGMAN_ANIMATIONS);
        return true;
    }
    if body.render.on_screen {
        Blast::scatter(world, body.position());
        (body.sprites, body.art, body.layer, body.animation.current) =
            (WRECK.sprites, WRECK.art, WRECK.layer, 0);
        world.animate(body, WRECK_ANIMATIONS);
    }
    body.render.on_screen
}

fn fold_legs(body: &mut Body) -> bool {
    if body.animation.timer == 0 {
        body.animation.timer = FOLD_TICKS;
    }
    body.frame += u8::from(body.animation.timer.reaches_zero());
    body.frame < LEG_FRAMES
}

impl Behaviour for FinalBossPart {
    type Stage = Stage;

    fn tick(&mut self, stage: Stage, body: &mut Body, world: &mut World) {
        let boss = *world.body(self.boss.unwrap_or_default());
        let act = world.objects.get::<FinalBoss>(boss.slot).map(|it| it.act);
        let is_aboard = boss.sprites == EGGMAN.sprites;
        let (stays, follows) = match (stage, act) {
            (Stage::Panel, _) => {
                body.frame = PANEL_FRAME;
                return if world.player.body.x.unsigned_lt(body.x) {
                    world.draw(body)
                } else {
                    world.draw_while_on_screen(body)
                };
            }
            (Stage::Legs, _) => (!is_aboard || fold_legs(body), is_aboard),
            (Stage::EmptyShip, _) => (act != Some(Phase::LiftingOff) || !is_aboard, false),
            (_, None) => (false, false),
            (Stage::Cockpit, _) if is_aboard => (show_pilot(body, &boss, world), true),
            (Stage::Cockpit, _) => {
                body.frame = EMPTY_COCKPIT_FRAME;
                (true, false)
            }
            (_, Some(act)) => {
                let is_flying = act >= Phase::LiftingOff;
                body.play(if is_flying && !boss.speed.x.is_zero() {
                    EggmanPose::EscapeFlame
                } else {
                    EggmanPose::Blank
                });
                if is_flying {
                    world.animate(body, EGGMAN_ANIMATIONS);
                }
                (true, is_flying)
            }
        };
        if !stays {
            return world.delete(body);
        }
        if follows {
            body.move_to(boss.position());
        }
        body.status = boss.status;
        body.show_flips();
        world.draw(body);
    }
}

/// Whether a piece of the machinery is off screen, with the player a screen past it.
pub(super) fn is_left_behind(body: &Body, world: &World) -> bool {
    world.player.body.x - body.x >= crate::camera::SCREEN.x && !body.render.on_screen
}

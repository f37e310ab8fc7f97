//! The icon that rises from a broken monitor. It takes effect at the top.

use super::{Shield, monitor, prick};
use crate::objects::retinue::{BlueShield, ElementalShield, StarCluster};
use crate::player::{Elements, Physics, Player};
use crate::prelude::*;

const LOOK: Look = monitor::LOOK.half_width(8);
const RISE: Speed = Speed::px(-3);
const GRAVITY: Speed = Speed::from_raw(0x18); // 0.09375 px/tick²
const LINGER_TICKS: u16 = 30;
const POWER_TICKS: u16 = 1200;
const RINGS: u16 = 10;
/// The monitor's frames begin with two of static. Later games show the second as the first icon.
const FIRST_ICON_FRAME: u8 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Item {
    Nothing,
    Harm,
    ExtraLife,
    SpeedShoes,
    Shield,
    Invincibility,
    Rings,
    Teleport,
    ElementalShield(Elements),
    SuperForm,
}

impl Item {
    /// Its static, its Eggman, its S and its goggles do nothing.
    #[rustfmt::skip]
    pub const SONIC_1: &[Self] = &[
        Self::Nothing, Self::Nothing, Self::ExtraLife, Self::SpeedShoes, Self::Shield,
        Self::Invincibility, Self::Rings, Self::Nothing, Self::Nothing, Self::Nothing,
    ];
    /// The third is a life for the second player of a race.
    #[rustfmt::skip]
    pub const SONIC_2: &[Self] = &[
        Self::Harm, Self::ExtraLife, Self::Nothing, Self::Harm, Self::Rings, Self::SpeedShoes,
        Self::Shield, Self::Invincibility, Self::Teleport, Self::Nothing, Self::Nothing,
    ];

    #[rustfmt::skip]
    pub const SONIC_3: &[Self] = &[
        Self::Harm, Self::ExtraLife, Self::Harm, Self::Rings, Self::SpeedShoes, Self::ElementalShield(Elements::FIRE),
        Self::ElementalShield(Elements::LIGHTNING), Self::ElementalShield(Elements::BUBBLE), Self::Invincibility,
        Self::SuperForm, Self::Nothing,
    ];
}

#[derive(Clone, Copy, PartialEq, Fields)]
pub enum Stage {
    Starting,
    Rising,
    Lingering,
}

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct PowerUp {
    /// Who broke the monitor.
    pub player: Option<SlotId>,
}

fn grant(item: Item, body: &Body, world: &mut World) {
    let has_retinue = world.rules.table.players > 1;
    let power_ticks = POWER_TICKS / world.rules.player.power_up_pace;
    match item {
        Item::Nothing => {}
        Item::Harm => prick(body, world),
        Item::ExtraLife => world.tally.add_life(),
        Item::SpeedShoes => {
            (world.power_ups.speed_shoes, world.player.shoes_timer) = (true, power_ticks);
            { world.player }.set_physics(world, Physics::SPEED_SHOES);
        }
        Item::Shield if has_retinue => BlueShield::give(world),
        Item::Shield => Shield::give(world),
        Item::Invincibility if world.super_form.active || world.super_form.tails => {}
        Item::Invincibility => {
            world.player.invincibility_timer = power_ticks;
            if has_retinue {
                StarCluster::give(world)
            } else {
                Shield::give_stars(world)
            }
        }
        Item::Rings => {
            world.tally.add_rings(RINGS);
            if let Some(most) = world
                .rules
                .most_rings
                .filter(|_| world.rules.monitor_rings_are_capped)
            {
                world.tally.rings = world.tally.rings.min(most);
            }
        }
        Item::ElementalShield(elements) => ElementalShield::give(world, elements),
        Item::Teleport => world.not_modelled("a teleport"),
        Item::SuperForm => world.with_player(Player::transform_by_monitor),
    }
}

impl Behaviour for PowerUp {
    type Stage = Stage;

    fn tick(&mut self, stage: Stage, body: &mut Body, world: &mut World) {
        let in_front = world.rules.objects.points_in_front;
        if stage == Stage::Starting {
            body.next_stage();
            if !world.rules.later.hanging_monitors {
                body.render = Render::SCREEN;
            }
            body.dress_as_placed(Look { in_front, ..LOOK });
            body.frame = body
                .animation
                .current
                .wrapping_add(FIRST_ICON_FRAME - u8::from(in_front));
            (body.sprites, body.render.single_piece) = (LOOK.sprites.piece(body.frame, 0), true);
            body.speed.y = RISE.negated_if(body.render.mirror_y);
        }
        if stage == Stage::Lingering {
            if body.timer().runs_out() {
                world.delete(body);
                if in_front {
                    return;
                }
            }
        } else if body.speed.y.is_negative() != body.render.mirror_y {
            body.fall(GRAVITY.negated_if(body.render.mirror_y));
        } else {
            body.next_stage();
            body.timer().set(LINGER_TICKS - 1);
            let item = world
                .rules
                .objects
                .items
                .get(usize::from(body.animation.current));
            grant(item.copied().unwrap_or(Item::Nothing), body, world);
        }
        world.draw(body);
    }
}

//! Labyrinth's moving water: tunnels that sweep the player along, and slides, which are marked by chunk.

use crate::pad::Pad;
use crate::player::{Player, PlayerStage, Pose};
use crate::prelude::*;

type Corner = (i16, i16);

/// Each tunnel's act, and its top left and bottom right corner.
const TUNNELS: [(u8, Corner, Corner); 5] = [
    (1, (0xA80, 0x300), (0xC10, 0x380)),
    (1, (0xF80, 0x100), (0x1410, 0x180)),
    (2, (0x460, 0x400), (0x710, 0x480)),
    (3, (0xA20, 0x600), (0x1610, 0x6E0)),
    (4, (0xC80, 0x600), (0x13D0, 0x680)),
];
const CURRENT: Speed = Speed::px(4);
/// In a tunnel's mouth he is drawn down, or in act 2 up.
const MOUTH_LENGTH: Pixels = px(128);
const SUCTION: Pixels = px(2);
const SOUND_FRAMES: u32 = 64;
const SOUND_NUMBER: i16 = 208;

/// Each chunk, and the speed on it in pixels per tick.
const SLIDES: [(u8, i16); 7] = [
    (2, 10),
    (7, -11),
    (3, 10),
    (0x4C, -10),
    (0x4B, -11),
    (8, -12),
    (4, 11),
];
const EXIT_LOCK_TICKS: u16 = 5;

/// Tells whether a current or a wind has the player in this tick, given whether he is inside it.
pub fn takes_player(world: &mut World, is_inside: bool) -> bool {
    let (body, control) = (&mut world.player.body, &mut world.control);
    if !is_inside && core::mem::take(&mut control.in_current) {
        body.play(Pose::Walk);
    }
    if !is_inside || control.holding_on {
        return false;
    }
    control.in_current = !body.has_reached(PlayerStage::Hurt);
    control.in_current
}

/// He is given this speed, and moved by as much again. He can only steer up and down.
pub fn carry(player: &mut Player, speed: Speed, pad: Pad) {
    player.body.x += speed.whole();
    player.body.y += i16::from(pad.holds(Buttons::DOWN)) - i16::from(pad.holds(Buttons::UP));
    (player.body.speed, player.airborne) = (Vec2::new(speed, Speed::ZERO), true);
    player.body.play(Pose::Tumble);
}

pub fn sweep(world: &mut World) {
    let act = world.session.act.wrapping_add(1);
    let is_inside = |&&(of_act, (left, top), (right, bottom)): &&(u8, Corner, Corner)| {
        of_act == act
            && world.player.body.is_in_box(
                Vec2::new(px(left), px(top)),
                Vec2::new(px(right - left), px(bottom - top)),
            )
    };
    let tunnel = TUNNELS.iter().find(is_inside);
    let (true, Some(&(_, (left, _), _))) = (takes_player(world, tunnel.is_some()), tunnel) else {
        return;
    };
    let player = &mut world.player;
    // Original bug: the sound's timer has overwritten the lower half of his position, or the sound itself all of it.
    let x = match (world.inputs.vblanks % SOUND_FRAMES) as i16 {
        0 => SOUND_NUMBER,
        timer => player.body.x.raw() & !0xFF | timer,
    };
    if (px(x) - MOUTH_LENGTH).unsigned_lt(left) {
        player.body.y += SUCTION.negated_if(act == 2);
    }
    carry(player, CURRENT, world.control.pad);
}

pub fn slide(world: &mut World) {
    let player = &mut world.player;
    let chunk = world.terrain.chunk_at(player.body.position());
    let slide = SLIDES.iter().find(|it| it.0 == chunk && !player.airborne);
    let was_sliding = core::mem::replace(&mut world.control.on_water_slide, slide.is_some());
    if let Some(&(_, speed)) = slide {
        (player.body.ground_speed, player.facing_left) = (Speed::px(speed), speed < 0);
        player.body.play(Pose::WaterSlide);
    } else if was_sliding {
        player.control_lock = EXIT_LOCK_TICKS;
    }
}

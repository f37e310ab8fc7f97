//! Breaking an object into the pieces that its frame is drawn from.

use crate::objects::Kind;
use crate::prelude::*;

fn become_piece(piece: &mut Body, whole: &Body, number: u8) {
    piece.move_to(whole.position());
    (piece.sprites, piece.render) = (whole.sprites.piece(whole.frame, number), whole.render);
    (piece.art, piece.in_front, piece.layer, piece.half_width) =
        (whole.art, whole.in_front, whole.layer, whole.half_width);
}

/// The object itself becomes piece 0, and `kind_of` gives the others. `finish` gets each piece, and
/// whether it lies in an earlier slot, whose turn has passed: those are drawn here.
pub fn shatter<K: Into<Kind>>(
    body: &mut Body,
    world: &mut World,
    (pieces, stage): (u8, impl Named),
    kind_of: impl Fn(usize) -> K,
    finish: impl Fn(&mut Body, usize, bool),
) {
    body.render.single_piece = true;
    let whole = *body;
    for number in 0..pieces {
        let target = world
            .objects
            .itself_or_spawn(number == 0, body, kind_of(number.into()));
        let Some(piece) = target else { break };
        piece.enter(stage);
        become_piece(piece, &whole, number);
        let slot = piece.slot;
        finish(piece, number.into(), slot < whole.slot);
        if slot < whole.slot {
            world.draw_other(slot);
        }
    }
}

/// Shatters an object into pieces that fly off at these speeds, in pixels per tick.
pub fn burst<K: Into<Kind> + Default>(
    body: &mut Body,
    world: &mut World,
    stage: impl Named,
    speeds: &[(i16, i16)],
) {
    let throw = |piece: &mut Body, number: usize, missed_turn| {
        piece.speed = Vec2::new(Speed::px(speeds[number].0), Speed::px(speeds[number].1));
        if missed_turn {
            // Original bug: it gains its own subpixel in place of gravity.
            piece.advance();
            piece.speed.y += Speed::from_raw(piece.x_sub as i16);
        }
    };
    shatter(
        body,
        world,
        (speeds.len() as u8, stage),
        |_| K::default(),
        throw,
    );
}

/// The same from Sonic 2 on, where the pieces get later slots only, so that none misses its turn.
/// The speeds are in 256ths of a pixel per tick.
pub fn burst_in_order<K: Into<Kind> + Default>(
    body: &mut Body,
    world: &mut World,
    stage: impl Named,
    speeds: &[(i16, i16)],
) {
    split_in_order::<K>(body, world, stage, speeds.iter().copied(), become_piece);
}

/// As [`burst_in_order`], with `shape` to make each piece from the whole and its number.
pub fn split_in_order<K: Into<Kind> + Default>(
    body: &mut Body,
    world: &mut World,
    stage: impl Named,
    speeds: impl Iterator<Item = (i16, i16)>,
    shape: impl Fn(&mut Body, &Body, u8),
) {
    body.render.single_piece = true;
    let whole = *body;
    for (number, (x, y)) in (0..).zip(speeds) {
        let target = if number == 0 {
            Some(&mut *body)
        } else {
            world.objects.spawn_after(&whole, K::default())
        };
        let Some(piece) = target else { break };
        piece.enter(stage);
        shape(piece, &whole, number);
        piece.speed = Vec2::new(Speed::from_raw(x), Speed::from_raw(y));
    }
}

/// Falls until it is off screen.
pub fn fly_as_debris(body: &mut Body, world: &mut World, gravity: Speed) {
    body.fall(gravity);
    world.draw(body);
    if !body.render.on_screen {
        world.delete(body);
    }
}

//! Which layer shows at each pixel, and in which shade. The loops have no branches, so they vectorise.

use super::pattern::PRIORITY;
use super::{MOST_COLUMNS, Picture};

type Line = [u8; MOST_COLUMNS];

const ENTRY: u8 = 0x3F;
/// In shadow and highlight mode, these two sprite colours change the shade of what is behind them.
const BRIGHTEN: u8 = 0x3E;
const DARKEN: u8 = 0x3F;

/// A transparent pixel loses its priority.
#[inline(always)]
fn solid(pixel: u8) -> u8 {
    if pixel & 0x0F == 0 { 0 } else { pixel }
}

#[inline(always)]
fn covers(front: u8, back: u8) -> bool {
    (front != 0) & (back & !front & PRIORITY == 0)
}

#[inline(always)]
fn over(front: u8, back: u8) -> u8 {
    if covers(front, back) { front } else { back }
}

#[inline(always)]
fn entry(pixel: u8, backdrop: u8) -> u8 {
    if pixel == 0 { backdrop } else { pixel & ENTRY }
}

#[inline(always)]
pub(super) fn plain([a, b, sprites]: [&Line; 3], backdrop: u8, line: &mut Line) {
    for (x, index) in line.iter_mut().enumerate() {
        *index = entry(
            over(solid(sprites[x]), over(solid(a[x]), solid(b[x]))),
            backdrop,
        );
    }
}

pub(super) fn shaded([a, b, sprites]: [&Line; 3], backdrop: u8, line: &mut Line) {
    for (x, index) in line.iter_mut().enumerate() {
        let planes = over(solid(a[x]), solid(b[x]));
        let sprite = solid(sprites[x]);
        let sprite = if covers(sprite, planes) { sprite } else { 0 };
        let is_operator = sprite & BRIGHTEN == BRIGHTEN;
        // A plane's priority lights the pixel even where that plane is transparent.
        let lit = (a[x] | b[x]) & PRIORITY != 0;
        let sprite_is_lit = (sprite & PRIORITY != 0) | (sprite & 0x0F == 0x0E);
        let shade = if sprite & ENTRY == DARKEN {
            Picture::SHADOW
        } else if is_operator {
            u8::from(lit) * Picture::HIGHLIGHT
        } else {
            u8::from(!(lit | sprite_is_lit)) * Picture::SHADOW
        };
        let shown = if (sprite == 0) | is_operator {
            planes
        } else {
            sprite
        };
        *index = entry(shown, backdrop) | shade;
    }
}

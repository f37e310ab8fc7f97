//! The two scrolling planes, and the window that replaces part of plane A.

use std::ops::Range;

use super::pattern::{Layer, MARGIN};
use super::strip::Strip;
use super::{doubling, row};
use crate::Vdp;

/// The chip fetches two cells at a time. Such a pair is the unit of the window's width and of
/// scrolling by column.
const PAIR: usize = 16;

#[derive(Clone, Copy)]
enum Plane {
    A,
    B,
}

pub(super) fn scrolls_by_column(vdp: &Vdp) -> bool {
    vdp.registers.0[11] & 0x04 != 0
}

pub(super) fn draw(vdp: &Vdp, a: &mut Layer, b: &mut Layer) {
    let pairs = usize::from(vdp.registers.width()) / PAIR;
    let window = window_pairs(vdp, pairs);
    let beside_window = if window.start == 0 {
        window.end..pairs
    } else {
        0..window.start
    };
    draw_plane(vdp, Plane::B, 0..pairs, b);
    if !beside_window.is_empty() {
        draw_plane(vdp, Plane::A, beside_window, a);
    }
    if !window.is_empty() {
        draw_window(vdp, window, a);
    }
}

/// The window takes whole lines above or below one boundary, and one side of the other lines.
fn window_pairs(vdp: &Vdp, pairs: usize) -> Range<usize> {
    let [across, down] = [vdp.registers.0[17], vdp.registers.0[18]];
    let boundary = usize::from(across & 0x1F).min(pairs);
    if (vdp.beam.line / 8 >= u16::from(down & 0x1F)) == (down & 0x80 != 0) {
        0..pairs
    } else if across & 0x80 != 0 {
        boundary..pairs
    } else {
        0..boundary
    }
}

fn draw_window(vdp: &Vdp, pairs: Range<usize>, layer: &mut Layer) {
    let row_bytes = if vdp.registers.wide() { 128 } else { 64 };
    let table = (usize::from(vdp.registers.0[3]) << 10) & !(row_bytes * 32 - 1);
    let names = table + usize::from(vdp.beam.line / 8) * row_bytes;
    let (vram, mut strip) = (&vdp.memory.vram, Strip::new());
    let at = MARGIN + pairs.start * PAIR;
    pairs.for_each(|pair| strip.push(vram, names + pair * 4, row(vdp, vdp.beam.line)));
    strip.draw(vram, 3 + doubling(vdp), layer.pixels_from(at));
}

fn horizontal_scroll(vdp: &Vdp, plane: Plane) -> usize {
    let line_mask = [0, 7, !7, !0][usize::from(vdp.registers.0[11] & 3)];
    let entry = (u16::from(vdp.registers.0[13]) << 10) + (vdp.beam.line & line_mask) * 4;
    usize::from(vdp.memory.vram_word(entry + 2 * plane as u16) & 0x3FF)
}

fn draw_plane(vdp: &Vdp, plane: Plane, pairs: Range<usize>, layer: &mut Layer) {
    let registers = &vdp.registers.0;
    let table = match plane {
        Plane::A => usize::from(registers[2] & 0x38) << 10,
        Plane::B => usize::from(registers[4] & 0x07) << 13,
    };
    // The forbidden width 2 shows the first row everywhere.
    let (pair_mask, row_bytes) =
        [(15, 64), (31, 128), (15, 0), (63, 256)][usize::from(registers[16] & 3)];
    let row_mask = usize::from(registers[16] & 0x30) << 1 | 0x1F;
    let scroll = horizontal_scroll(vdp, plane);
    let (coarse, fine) = (scroll / PAIR, scroll % PAIR);
    let (line, cell_shift) = (row(vdp, vdp.beam.line), 3 + doubling(vdp));
    let locate = |vertical_scroll: u16| {
        let y = line + usize::from(vertical_scroll);
        (
            table + (((y >> cell_shift & row_mask) * row_bytes) & 0x1FFF),
            y,
        )
    };
    let (vram, mut strip) = (&vdp.memory.vram, Strip::new());
    let mut add = |(names, y): (usize, usize), source: usize| {
        strip.push(
            vram,
            names + (source.wrapping_sub(coarse) & pair_mask) * 4,
            y,
        );
    };

    let vsram = &vdp.memory.vsram;
    let whole = (!scrolls_by_column(vdp)).then(|| locate(vsram[plane as usize]));
    let column = |pair: usize| whole.unwrap_or_else(|| locate(vsram[pair * 2 + plane as usize]));
    let mut at = MARGIN + pairs.start * PAIR + fine;
    if fine != 0 {
        at -= PAIR;
        if pairs.start == 0 {
            // The pair that hangs over the left edge has no scroll value of its own.
            let stray = if vdp.registers.wide() {
                vsram[38] & vsram[39]
            } else {
                0
            };
            add(whole.unwrap_or(locate(stray)), usize::MAX);
        } else {
            // Its fetch went to the window, so the pair next to the window repeats its neighbour.
            add(column(pairs.start), pairs.start);
        }
    }
    for pair in pairs {
        add(column(pair), pair);
    }
    strip.draw(vram, cell_shift, layer.pixels_from(at));
}

//! The status register's sprite overflow and collision flags.
//!
//! They are worked out apart from the picture, so that they are the same when none is drawn, and
//! for many lines at once: when they are read, or before something that they depend on changes.

use std::ops::Range;

use crate::Vdp;
use crate::registers::Interlace;

/// Sprite coordinates count from this far above and left of the picture.
const ORIGIN: i32 = 128;
const MOST_SPRITES: usize = 80;

#[derive(Clone, Default, PartialEq, Eq)]
pub(crate) struct SpriteFlags {
    overflow: bool,
    collision: bool,
    /// Lines of this frame's picture that the flags account for.
    lines_settled: u16,
}

impl SpriteFlags {
    pub fn begin_frame(&mut self) {
        self.lines_settled = 0;
    }

    /// Overflow and collision. Reading clears them.
    pub fn take(&mut self) -> (bool, bool) {
        (
            std::mem::take(&mut self.overflow),
            std::mem::take(&mut self.collision),
        )
    }
}

/// A sprite's place in the picture, in pixels and lines.
#[derive(Clone, Copy, Default)]
struct Sprite {
    left: i32,
    right: i32,
    top: i32,
    bottom: i32,
    attributes: u16,
}

impl Vdp {
    #[inline]
    pub(crate) fn settle_sprite_flags(&mut self) {
        if self.beam.in_picture() && self.sprite_flags.lines_settled <= self.beam.line {
            let first = std::mem::replace(&mut self.sprite_flags.lines_settled, self.beam.line + 1);
            if self.registers.display_enabled() && self.registers.mode5() {
                self.judge_sprites(first.into()..i32::from(self.beam.line) + 1);
            }
        }
    }

    fn judge_sprites(&mut self, lines: Range<i32>) {
        let mut sprites = [Sprite::default(); MOST_SPRITES];
        let mut count = 0;
        for sprite in self.linked_sprites() {
            sprites[count] = sprite;
            count += usize::from(sprite.top < lines.end && sprite.bottom > lines.start);
        }
        let sprites = &mut sprites[..count];
        self.sprite_flags.overflow = self.sprite_flags.overflow || self.overflows(sprites, &lines);
        self.sprite_flags.collision = self.sprite_flags.collision || self.collides(sprites, &lines);
    }

    fn doubled(&self) -> u8 {
        u8::from(self.beam.interlace == Interlace::Double)
    }

    /// The sprites' numbers, in the order of their links.
    pub(crate) fn sprite_links(&self) -> impl Iterator<Item = usize> {
        let limit = usize::from(self.registers.width() / 4);
        let cache = &self.memory.sprite_cache;
        let next = move |&index: &usize| {
            Some(usize::from(cache[index * 8 + 3] & 0x7F)).filter(|link| (1..limit).contains(link))
        };
        std::iter::successors(Some(0), next).take(limit)
    }

    fn linked_sprites(&self) -> impl Iterator<Item = Sprite> {
        let cache = &self.memory.sprite_cache;
        self.sprite_links().map(move |index| {
            let y = u16::from_be_bytes([cache[index * 8], cache[index * 8 + 1]]);
            let size = i32::from(cache[index * 8 + 2]);
            let entry = self.registers.sprite_table() + index as u16 * 8;
            let top = i32::from(y >> self.doubled() & 0x1FF) - ORIGIN;
            let left = i32::from(self.memory.vram_word(entry + 6) & 0x1FF) - ORIGIN;
            Sprite {
                left,
                right: left + ((size >> 2 & 3) + 1) * 8,
                top,
                bottom: top + ((size & 3) + 1) * 8,
                attributes: self.memory.vram_word(entry + 4),
            }
        })
    }

    /// Whether a line has more sprites than the chip can fetch.
    fn overflows(&self, sprites: &[Sprite], lines: &Range<i32>) -> bool {
        let limit = usize::from(self.registers.width() / 16);
        let mut in_band = [0; 32];
        for sprite in sprites {
            let [first, last] =
                [sprite.top.max(0), sprite.bottom - 1].map(|line| (line as usize / 16) & 31);
            (first..=last).for_each(|band| in_band[band] += 1);
        }
        // A crowd is at its largest on a line where one of its sprites begins.
        in_band.iter().any(|&count: &u8| usize::from(count) > limit)
            && sprites.iter().any(|first| {
                let line = first.top.max(lines.start);
                let present = |sprite: &&Sprite| (sprite.top <= line) & (line < sprite.bottom);
                sprites.iter().filter(present).count() > limit
            })
    }

    /// Whether opaque pixels of two sprites meet within the picture.
    fn collides(&self, sprites: &[Sprite], lines: &Range<i32>) -> bool {
        let width = i32::from(self.registers.width());
        sprites.iter().enumerate().any(|(index, a)| {
            let is_near = |b: &&Sprite| {
                (a.left < b.right) & (b.left < a.right) & (a.top < b.bottom) & (b.top < a.bottom)
            };
            sprites[..index].iter().filter(is_near).any(|b| {
                let columns = a.left.max(b.left).max(0)..a.right.min(b.right).min(width);
                let mut rows =
                    a.top.max(b.top).max(lines.start)..a.bottom.min(b.bottom).min(lines.end);
                !(columns.is_empty() | rows.is_empty())
                    && rows.any(|line| {
                        let both = |x| self.is_opaque(a, x, line) && self.is_opaque(b, x, line);
                        columns.clone().any(both)
                    })
            })
        })
    }

    fn is_opaque(&self, sprite: &Sprite, x: i32, line: i32) -> bool {
        let doubled = self.doubled();
        let height = (sprite.bottom - sprite.top) << doubled;
        let mut column = x - sprite.left;
        let mut row =
            ((line - sprite.top) << doubled) + i32::from(doubled & u8::from(self.beam.odd_field));
        if sprite.attributes & 0x0800 != 0 {
            column = sprite.right - 1 - x;
        }
        if sprite.attributes & 0x1000 != 0 {
            row = height - 1 - row;
        }
        // Cells run down each column in turn, so a column's rows lie end to end.
        let first_row = i32::from(sprite.attributes & 0x7FF) << (3 + doubled);
        let address = (first_row + column / 8 * height + row) * 4 + column % 8 / 2;
        let pair = self.memory.vram[usize::from(address as u16)];
        pair & if column & 1 == 0 { 0xF0 } else { 0x0F } != 0
    }
}

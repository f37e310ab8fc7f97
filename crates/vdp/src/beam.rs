//! Where the beam is, and the counters that report it.

use crate::Vdp;
use crate::registers::{Interlace, Registers};

/// Master clock cycles in a line.
pub const LINE_CYCLES: u64 = 3420;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Standard {
    Ntsc,
    Pal,
}

impl Standard {
    pub const fn lines(self) -> u16 {
        match self {
            Self::Ntsc => 262,
            Self::Pal => 313,
        }
    }

    /// Master clock cycles in a second.
    pub const fn master_clock(self) -> u32 {
        match self {
            Self::Ntsc => 53_693_175,
            Self::Pal => 53_203_424,
        }
    }

    /// The last line that the vertical counter names by its number, before it jumps back.
    fn last_counted_line(self, height: u16) -> u16 {
        match (self, height) {
            (Self::Ntsc, 192) => 0xDA,
            (Self::Ntsc, 224) => 0xEA,
            (Self::Ntsc, _) => 0x106,
            (Self::Pal, 192) => 0xF2,
            (Self::Pal, 224) => 0x102,
            (Self::Pal, _) => 0x10A,
        }
    }
}

#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Beam {
    pub standard: Standard,
    /// From 0 at the top of the picture.
    pub line: u16,
    pub line_start: u64,
    pub frame_start: u64,
    /// Height and interlace are taken from the registers once, as the frame begins.
    pub height: u16,
    pub interlace: Interlace,
    pub odd_field: bool,
}

impl Beam {
    pub fn new(standard: Standard, now: u64) -> Self {
        let height = Registers::default().height();
        Self {
            standard,
            line: height,
            line_start: now,
            frame_start: now,
            height,
            interlace: Interlace::Off,
            odd_field: false,
        }
    }

    pub fn is_last_line_of_frame(&self) -> bool {
        self.line + 1 == self.height
    }

    pub fn in_picture(&self) -> bool {
        self.line < self.height
    }

    /// The line before the picture is spent fetching sprites, so it is not blank.
    pub fn in_vertical_blank(&self) -> bool {
        !self.in_picture() && self.line != self.standard.lines() - 1
    }

    pub fn vertical_blank_end(&self) -> u64 {
        self.frame_start + u64::from(self.standard.lines() - 1 - self.height) * LINE_CYCLES
    }

    pub fn cycle_in_line(&self, now: u64) -> u64 {
        now.saturating_sub(self.line_start)
    }

    #[inline]
    pub fn next_line(&mut self, registers: &Registers) {
        self.line_start += LINE_CYCLES;
        if self.is_last_line_of_frame() {
            self.begin_frame(registers);
        } else if self.line + 1 == self.standard.lines() {
            self.line = 0;
        } else {
            self.line += 1;
        }
    }

    fn begin_frame(&mut self, registers: &Registers) {
        let interlaced = self.interlace != Interlace::Off;
        self.frame_start = self.line_start;
        self.height = registers.height();
        self.line = self.height;
        self.interlace = registers.interlace();
        self.odd_field = interlaced && self.interlace != Interlace::Off && !self.odd_field;
    }
}

/// The horizontal counter steps every two pixels, and jumps ahead in the blank.
fn horizontal_counter(cycle: u64, wide: bool) -> u8 {
    /// In H40 the pixel clock slows down around the sync pulse: when $E4 to $F8 each begin.
    const SLOW_STEPS: [u64; 21] = [
        280, 288, 304, 321, 341, 361, 381, 399, 419, 439, 459, 478, 497, 517, 537, 557, 575, 595,
        615, 635, 652,
    ];
    let count = match (wide, cycle) {
        (false, ..300) => 0x85 + cycle / 20,
        (false, _) => 0xE9 + (cycle - 300) / 20,
        (true, ..280) => 0xA5 + cycle / 16,
        (true, ..652) => 0xE3 + SLOW_STEPS.partition_point(|&start| start <= cycle) as u64,
        (true, _) => 0xF8 + (cycle - 652) / 16,
    };
    count as u8
}

impl Vdp {
    pub fn standard(&self) -> Standard {
        self.beam.standard
    }

    #[inline]
    pub fn is_last_line_of_frame(&self) -> bool {
        self.beam.is_last_line_of_frame()
    }

    /// When the frame will end, if the beam is in the picture.
    #[inline]
    pub fn picture_end(&self) -> Option<u64> {
        let beam = &self.beam;
        (beam.in_picture())
            .then(|| beam.line_start + u64::from(beam.height - beam.line) * LINE_CYCLES)
    }

    #[inline]
    pub fn frame_start(&self) -> u64 {
        self.beam.frame_start
    }

    #[inline]
    pub fn line_start(&self) -> u64 {
        self.beam.line_start
    }

    #[inline]
    pub fn line_end(&self) -> u64 {
        self.beam.line_start + LINE_CYCLES
    }

    /// The H/V counter port.
    pub fn read_counters(&self, now: u64) -> u16 {
        let running = self.running_counters(now);
        match self.frozen_counters {
            _ if !self.registers.mode5() => running & 0xFF00,
            Some(frozen) => frozen,
            None => running,
        }
    }

    pub(crate) fn running_counters(&self, now: u64) -> u16 {
        let beam = &self.beam;
        let cycle = beam.cycle_in_line(now);
        let lines = beam.standard.lines();
        let mut line = (beam.line + u16::from(cycle >= LINE_CYCLES)) % lines;
        if line > beam.standard.last_counted_line(self.registers.height()) {
            line = line.wrapping_sub(lines);
        }
        if beam.interlace != Interlace::Off {
            line <<= u8::from(beam.interlace == Interlace::Double);
            line = line & !1 | line >> 8 & 1;
        }
        line << 8
            | u16::from(horizontal_counter(
                cycle % LINE_CYCLES,
                self.registers.wide(),
            ))
    }

    pub(crate) fn in_horizontal_blank(&self, now: u64) -> bool {
        let blank = if self.registers.wide() {
            228..872
        } else {
            280..860
        };
        blank.contains(&self.beam.cycle_in_line(now))
    }
}

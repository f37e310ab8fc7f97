//! The stamp ASIC, which scales and rotates.
//!
//! An operation fills an image buffer row by row. Each row has an entry in the trace table: a point
//! on the stamp map and a step, which the chip adds after every dot. All of it is in Word RAM.
//!
//! Times are cycles of the second CPU, at 12.5 MHz.

mod buffer;
mod recording;
mod stamp_map;
#[cfg(test)]
mod tests;
mod trace;

pub use buffer::ImageBuffer;
pub use recording::Recording;
pub use stamp_map::StampMap;
pub use trace::Trace;

use crate::word_ram::{Bytes, Priority};
use recording::Recorder;

// Offsets in the gate array.
const STAMP_SIZE: u32 = 0x58;
const MAP_ADDRESS: u32 = 0x5A;
const BUFFER_CELLS: u32 = 0x5C;
const BUFFER_ADDRESS: u32 = 0x5E;
const BUFFER_OFFSET: u32 = 0x60;
const BUFFER_WIDTH: u32 = 0x62;
const BUFFER_HEIGHT: u32 = 0x64;
const TRACE_ADDRESS: u32 = 0x66;

const BUSY: u16 = 0x8000;
const CYCLES_PER_ACCESS: u64 = 3;

/// What the registers said when an operation started.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Operation {
    pub map: StampMap,
    pub buffer: ImageBuffer,
    /// Where the trace table is in Word RAM.
    pub trace_address: u32,
}

impl Operation {
    /// A row reads its trace (four words), then a map entry and a stamp's dot for every dot, and
    /// rewrites each word of the buffer that it touches.
    pub fn cycles_per_row(&self) -> u64 {
        let accesses = 4 + 2 * self.buffer.width + self.buffer.words_per_row();
        CYCLES_PER_ACCESS * u64::from(accesses)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Asic {
    stamp_size: u16,
    map_address: u16,
    buffer_cells: u16,
    buffer_address: u16,
    buffer_offset: u16,
    buffer_width: u16,
    /// Counts down as rows are drawn. Sonic CD waits for it to reach 0. It is tested only after a
    /// row, so a start at 0 draws 256, as megadev's example needs.
    rows_left: u8,
    running: Option<Running>,
    recorder: Recorder,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Running {
    operation: Operation,
    row: u32,
    row_began: u64,
    /// The time up to which the chip has been run or held.
    now: u64,
}

impl Asic {
    /// Reads the register at an offset from $58 to $66 in the gate array.
    pub fn read(&self, offset: u32) -> u16 {
        match offset & !1 {
            STAMP_SIZE if self.is_busy() => self.stamp_size | BUSY,
            STAMP_SIZE => self.stamp_size,
            MAP_ADDRESS => self.map_address,
            BUFFER_CELLS => self.buffer_cells,
            BUFFER_ADDRESS => self.buffer_address,
            BUFFER_OFFSET => self.buffer_offset,
            BUFFER_WIDTH => self.buffer_width,
            BUFFER_HEIGHT => self.rows_left.into(),
            _ => 0,
        }
    }

    /// Writes a whole register. Writing the trace table's address, at $66, starts an operation.
    pub fn write(&mut self, offset: u32, word: u16, now: u64) {
        match offset & !1 {
            STAMP_SIZE => self.stamp_size = word & 0x0007,
            MAP_ADDRESS => self.map_address = word & 0xFFE0,
            BUFFER_CELLS => self.buffer_cells = word & 0x001F,
            BUFFER_ADDRESS => self.buffer_address = word & 0xFFF8,
            BUFFER_OFFSET => self.buffer_offset = word & 0x003F,
            BUFFER_WIDTH => self.buffer_width = word & 0x01FF,
            BUFFER_HEIGHT => self.rows_left = word as u8,
            TRACE_ADDRESS => self.start(word, now),
            _ => {}
        }
    }

    fn start(&mut self, trace_register: u16, now: u64) {
        let operation = Operation {
            map: StampMap::from_registers(self.stamp_size, self.map_address),
            buffer: ImageBuffer {
                address: u32::from(self.buffer_address) * 4,
                cells_high: u32::from(self.buffer_cells) + 1,
                left: u32::from(self.buffer_offset & 7),
                top: u32::from(self.buffer_offset >> 3),
                width: self.buffer_width.into(),
                height: self.rows_to_draw(),
            },
            trace_address: u32::from(trace_register & !1) * 4,
        };
        self.recorder.begin();
        self.running = Some(Running {
            operation,
            row: 0,
            row_began: now,
            now,
        });
    }

    fn rows_to_draw(&self) -> u32 {
        u32::from(self.rows_left.wrapping_sub(1)) + 1
    }

    #[inline]
    pub fn is_busy(&self) -> bool {
        self.running.is_some()
    }

    /// When the running operation will end, unless it is held.
    #[inline]
    pub fn ends_at(&self) -> Option<u64> {
        let running = self.running.as_ref()?;
        Some(
            running.row_began + u64::from(self.rows_to_draw()) * running.operation.cycles_per_row(),
        )
    }

    /// Until then, the registers of a running operation read the same.
    #[inline]
    pub(crate) fn row_ends_at(&self) -> Option<u64> {
        (self.running.as_ref()).map(|it| it.row_began + it.operation.cycles_per_row())
    }

    /// Draws the rows whose time has passed by `now`. True if the operation ended, which raises
    /// the level 1 interrupt.
    #[inline]
    pub fn run_until(&mut self, now: u64, word_ram: &mut Bytes, priority: Priority) -> bool {
        self.is_busy() && self.draw_rows(now, word_ram, priority)
    }

    /// Lets time pass with no work done, as it does while the second CPU's side lacks Word RAM.
    pub fn hold_until(&mut self, now: u64) {
        if let Some(running) = &mut self.running {
            let held = now.saturating_sub(running.now);
            running.row_began += held;
            running.now += held;
        }
    }

    fn draw_rows(&mut self, now: u64, word_ram: &mut Bytes, priority: Priority) -> bool {
        let Some(running) = &mut self.running else {
            return false;
        };
        running.now = running.now.max(now);
        let operation = running.operation;
        let cycles_per_row = operation.cycles_per_row();
        loop {
            if running.row_began + cycles_per_row > now {
                return false;
            }
            let trace = Trace::read(word_ram, operation.trace_address + running.row * 8);
            let (map, buffer) = (&operation.map, &operation.buffer);
            buffer.draw_row(word_ram, running.row, map, trace, priority);
            self.recorder.row(trace);
            running.row += 1;
            running.row_began += cycles_per_row;
            self.rows_left = self.rows_left.wrapping_sub(1);
            if self.rows_left == 0 {
                break;
            }
        }
        self.running = None;
        self.recorder.finish(operation, priority, word_ram);
        true
    }

    /// Keeps a [`Recording`] of the operation that starts after `skipped` others. It changes nothing
    /// that a program can see.
    pub fn record_after(&mut self, skipped: u32) {
        self.recorder = Recorder::Armed(skipped);
    }

    /// Whether the operation to record has yet to start.
    pub fn awaits_recording(&self) -> bool {
        matches!(self.recorder, Recorder::Armed(_))
    }

    /// The recording, once its operation has ended.
    pub fn recording(&self) -> Option<&Recording> {
        match &self.recorder {
            Recorder::Done(recording) => Some(recording),
            _ => None,
        }
    }
}

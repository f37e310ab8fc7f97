//! The floor: a map of stamps, each of which is one kind of ground.

use lockstep_mechanics::inspect::Named;

use crate::course::AnimatedCell;
use crate::prelude::*;

const SIDE: usize = 128;
const STAMP_PIXELS: usize = 32;
const FAN_FRAMES: u16 = 3;
const CHOPPER_FRAMES: u16 = 4;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Fields)]
pub enum Ground {
    #[default]
    Road,
    Bumper,
    Fan,
    Water,
    Rough,
    Spring,
    Chopper,
    BigBooster,
    SmallBooster,
}

impl Ground {
    /// Any other kind is as good as road.
    pub fn numbered(number: u8) -> Self {
        Self::from_ordinal(number).unwrap_or_default()
    }
}

#[derive(Clone, Debug, Fields)]
pub struct Floor {
    fan_frame: u16,
    chopper_frame: u16,
    ticks: u16,
    /// As the ASIC takes them: a stamp, and in the top bits how it is mirrored and turned.
    map: [[u16; SIDE]; SIDE],
}

impl Default for Floor {
    fn default() -> Self {
        Self {
            fan_frame: 0,
            chopper_frame: 0,
            ticks: 0,
            map: [[0; _]; _],
        }
    }
}

impl Floor {
    fn show(&mut self, cells: &[AnimatedCell], frame: u16) -> Option<()> {
        for AnimatedCell { cell, frames } in cells {
            *self.map.as_flattened_mut().get_mut(*cell)? = *frames.get(usize::from(frame))?;
        }
        Some(())
    }
}

/// The way that an arrow points on a stamp that lies so.
pub fn arrow(lie: u8) -> Vec2<i16> {
    let (is_mirrored, quarter_turns) = (lie & 8 != 0, lie >> 1 & 3);
    let (x, y) = [(0, -1), (-1, 0), (0, 1), (1, 0)][usize::from(quarter_turns)];
    Vec2::new(if is_mirrored { -x } else { x }, y)
}

impl Stage {
    /// Fans turn in every tick, and choppers in every other.
    pub(crate) fn animate_floor(&mut self) {
        let (floor, course) = (&mut self.floor, &self.course);
        floor.fan_frame = floor.fan_frame.wrapping_add(1) % FAN_FRAMES;
        floor.ticks = floor.ticks.wrapping_add(1);
        let mut shown = Some(());
        if floor.ticks.is_multiple_of(2) {
            floor.chopper_frame = floor.chopper_frame.wrapping_add(1) % CHOPPER_FRAMES;
            shown = floor.show(&course.choppers, floor.chopper_frame);
        }
        if shown
            .and(floor.show(&course.fans, floor.fan_frame))
            .is_none()
        {
            self.not_modelled("an animated stamp off the map");
        }
    }

    /// The number of the ground at `place`, and how its stamp lies.
    pub(crate) fn feel(&mut self, place: Vec2<Pixels>) -> (u8, u8) {
        let [column, row] = [place.x, place.y].map(|it| it.raw() as u16 as usize / STAMP_PIXELS);
        let felt = || {
            let cell = *self.floor.map.get(row)?.get(column)?;
            let ground = *self.course.grounds.get(usize::from(cell & 0x7FF) / 4)?;
            Some((ground, (cell >> 12) as u8))
        };
        felt().unwrap_or_else(|| {
            self.not_modelled("ground off the map");
            (0, 0)
        })
    }
}

//! Giving way under a player, and coming back. Both follow a quarter of a sine wave.

use crate::prelude::*;

const STEP: Angle = Angle::from_raw(4);
const DIP: Speed = Speed::px(4);

/// Takes a sag one tick further, and tells whether it has changed.
pub fn sags(sag: &mut Angle, is_laden: bool) -> bool {
    let (end, step) = if is_laden {
        (Angle::QUARTER, STEP)
    } else {
        (Angle::ZERO, -STEP)
    };
    if *sag == end {
        return false;
    }
    *sag += step;
    true
}

/// How far down that is for a platform.
pub fn dip_of(sag: Angle) -> Pixels {
    DIP.scaled(sag.sin()).whole()
}

//! The angle of a block, from the staircase of pixels that its surface is drawn with.

use std::f64::consts::PI;

use super::BLOCK;
use super::mask::Mask;

/// An odd angle leaves the slope to whoever stands on the block, as the games' full blocks do.
pub const UNSLOPED: u8 = 0xFF;
/// A straight edge longer than this is a wall or a tread, not the riser of a stair.
const RISER: i32 = 2;

/// Which way an edge of a pixel faces.
type Face = [i32; 2];
/// In a tie the later wins: risers are rather upright, and treads rather floors.
const FACES: [Face; 4] = [[0, 1], [0, -1], [1, 0], [-1, 0]];

struct Edge {
    at: [i32; 2],
    face: Face,
    is_short: bool,
}

/// The games' angle for an outward direction. It is even, since odd ones are flags.
fn angle_facing([x, y]: [i32; 2]) -> u8 {
    from_turns(f64::from(x).atan2(f64::from(-y)) / (2.0 * PI))
}

/// The nearest even angle to a share of a clockwise turn.
pub fn from_turns(turns: f64) -> u8 {
    ((turns * 128.0).round().rem_euclid(128.0) as u8) * 2
}

pub fn of_block(mask: &Mask, corner: [i32; 2], path: usize) -> u8 {
    let own = edges(mask, corner, path);
    let count = |face: Face, only_short: bool| {
        let counts = |edge: &&Edge| edge.face == face && (edge.is_short || !only_short);
        own.iter().filter(counts).count()
    };
    let most = |faces: &[Face], only_short| {
        let commonest = faces.iter().max_by_key(|&&face| count(face, only_short));
        commonest.copied().filter(|&it| count(it, only_short) > 0)
    };
    let Some(riser) = most(&FACES, true) else {
        return match most(&FACES, false) {
            Some(face) if count(face, false) == own.len() => angle_facing(face),
            _ => UNSLOPED,
        };
    };
    let across = if riser[0] == 0 { &FACES[2..] } else { &FACES[..2] };
    let Some(tread) = most(across, false) else {
        return angle_facing(riser);
    };
    let is_stair = |edge: &Edge| edge.face == tread || edge.face == riser && edge.is_short;
    let mut stairs: Vec<Edge> = own.into_iter().filter(is_stair).collect();
    if stairs.len() < BLOCK {
        // A corner of a slope is too small to show it, so look at a block's worth around it.
        let middle = |axis: usize| {
            stairs.iter().map(|edge| edge.at[axis]).sum::<i32>() / stairs.len() as i32
        };
        stairs = edges(mask, [0, 1].map(|axis| middle(axis) - BLOCK as i32 / 2), path);
        stairs.retain(is_stair);
    }
    angle_facing([0, 1].map(|axis| stairs.iter().map(|edge| edge.face[axis]).sum()))
}

/// The exposed edges of the solid pixels in a block's worth of the mask.
fn edges(mask: &Mask, [left, top]: [i32; 2], path: usize) -> Vec<Edge> {
    let is_exposed = |x, y, [dx, dy]: Face| {
        mask.is_solid(x, y, path) && !mask.is_solid(x + dx, y + dy, path)
    };
    let mut edges = Vec::new();
    for (x, y) in (0..BLOCK * BLOCK).map(|it| (left + (it % BLOCK) as i32, top + (it / BLOCK) as i32)) {
        for face in FACES.into_iter().filter(|&face| is_exposed(x, y, face)) {
            let reach = |way: i32| {
                (1..=RISER)
                    .take_while(|step| is_exposed(x + way * step * face[1], y + way * step * face[0], face))
                    .count() as i32
            };
            edges.push(Edge {
                at: [x, y],
                face,
                is_short: reach(-1) + reach(1) < RISER,
            });
        }
    }
    edges
}

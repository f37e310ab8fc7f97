//! The angle of a block, from the staircase of pixels that its surface is drawn with.

use std::f64::consts::PI;

use super::BLOCK;
use super::mask::Mask;

/// An odd angle leaves the slope to whoever stands on the block, as the games' full blocks do.
pub const UNSLOPED: u8 = 0xFF;
/// A straight edge longer than this is a wall or a tread, not the riser of a stair.
const RISER: i32 = 2;
const ANY: i32 = i32::MAX;
/// Stairs count for less the further they are from the middle of a block's own, up to this far.
const REACH: i32 = 10;

/// Which way an edge of a pixel faces.
type Face = [i32; 2];
/// In a tie the later wins: risers are rather upright, and treads rather floors.
const FACES: [Face; 4] = [[0, 1], [0, -1], [1, 0], [-1, 0]];

struct Edge {
    middle: [f64; 2],
    face: Face,
    /// Of the straight edge that it is part of, as far as that matters.
    length: i32,
}

/// The games' angle for an outward direction. It is even, since odd ones are flags.
fn angle_facing([x, y]: [f64; 2]) -> u8 {
    from_turns(x.atan2(-y) / (2.0 * PI))
}

/// The nearest even angle to a share of a clockwise turn.
pub fn from_turns(turns: f64) -> u8 {
    ((turns * 128.0).round().rem_euclid(128.0) as u8) * 2
}

pub fn of_block(mask: &Mask, corner: [i32; 2], path: usize) -> u8 {
    let own = edges(mask, corner, BLOCK as i32, path);
    let count = |face: Face, longest: i32| {
        let counts = |edge: &&Edge| edge.face == face && edge.length <= longest;
        own.iter().filter(counts).count()
    };
    let most = |faces: &[Face], longest| {
        let commonest = faces.iter().max_by_key(|&&face| count(face, longest));
        commonest.copied().filter(|&it| count(it, longest) > 0)
    };
    // A steep slope's treads are short too, but its risers are shorter.
    let Some(riser) = (1..=RISER).find_map(|longest| most(&FACES, longest)) else {
        return match most(&FACES, ANY) {
            Some(face) if count(face, ANY) == own.len() => angle_facing(face.map(f64::from)),
            _ => UNSLOPED,
        };
    };
    let across = if riser[0] == 0 {
        &FACES[2..]
    } else {
        &FACES[..2]
    };
    let Some(tread) = most(across, ANY) else {
        return angle_facing(riser.map(f64::from));
    };
    let is_stair = |edge: &Edge| edge.face == tread || edge.face == riser && edge.length <= RISER;
    let stairs: Vec<Edge> = own.into_iter().filter(is_stair).collect();
    let middle = [0, 1]
        .map(|axis| stairs.iter().map(|it| it.middle[axis]).sum::<f64>() / stairs.len() as f64);
    // A block may hold only a corner of the slope, and whole stairs at its sides would tip the count.
    let around = edges(
        mask,
        middle.map(|it| it as i32 - REACH),
        2 * REACH + 1,
        path,
    );
    let weight = |edge: &Edge| {
        let distance = (edge.middle[0] - middle[0]).hypot(edge.middle[1] - middle[1]);
        (f64::from(REACH) - distance).max(0.0)
    };
    angle_facing([0, 1].map(|axis| {
        let stairs = around.iter().filter(|it| is_stair(it));
        stairs
            .map(|edge| weight(edge) * f64::from(edge.face[axis]))
            .sum()
    }))
}

/// The exposed edges of the solid pixels in a square of the mask.
fn edges(mask: &Mask, [left, top]: [i32; 2], side: i32, path: usize) -> Vec<Edge> {
    let is_exposed =
        |x, y, [dx, dy]: Face| mask.is_solid(x, y, path) && !mask.is_solid(x + dx, y + dy, path);
    let mut edges = Vec::new();
    for (x, y) in (0..side * side).map(|it| (left + it % side, top + it / side)) {
        for face in FACES.into_iter().filter(|&face| is_exposed(x, y, face)) {
            let reach = |way: i32| {
                (1..=RISER)
                    .take_while(|step| {
                        is_exposed(x + way * step * face[1], y + way * step * face[0], face)
                    })
                    .count() as i32
            };
            edges.push(Edge {
                middle: [(x, face[0]), (y, face[1])]
                    .map(|(at, out)| f64::from(2 * at + 1 + out) / 2.0),
                face,
                length: reach(-1) + 1 + reach(1),
            });
        }
    }
    edges
}

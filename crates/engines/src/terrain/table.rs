//! Terrain as a table of blocks in JSON: what an engine with height maps of its own loads or saves.

use lockstep_mechanics::Angle;
use lockstep_mechanics::probe::Shape;
use lockstep_sonic::{Block, Ground};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{BLOCK, Terrain};

const VERSION: u64 = 1;

#[derive(Deserialize)]
struct Table {
    start: Option<[u16; 2]>,
    shapes: Vec<ListedShape>,
    /// For each path, rows of shape numbers from 1. 0 is empty, and a negative one can be jumped through.
    paths: Vec<Vec<Vec<i32>>>,
    /// Blocks that put the player on a path: the column, the row, and the path from 1.
    #[serde(default)]
    switches: Vec<[usize; 3]>,
}

#[derive(Serialize, Deserialize)]
struct ListedShape {
    angle: u8,
    heights: [i8; BLOCK],
    widths: [i8; BLOCK],
}

pub fn read(document: Value) -> Result<Terrain, String> {
    if document["version"] != VERSION {
        return Err(format!(
            "a table of blocks needs \"version\": {VERSION}, the only one that this release reads"
        ));
    }
    let table: Table = serde_json::from_value(document)
        .map_err(|error| format!("not a table of blocks: {error}"))?;
    let grids = match &table.paths[..] {
        [only] => [only, only],
        [first, second] => [first, second],
        _ => return Err("\"paths\" needs one grid or two".into()),
    };
    let (rows, columns) = (grids[0].len(), grids[0].first().map_or(0, Vec::len));
    super::check_room(columns * BLOCK, rows * BLOCK)?;
    let mut blocks = vec![Block::default(); rows * columns];
    for (path, grid) in grids.into_iter().enumerate() {
        if grid.len() != rows || grid.iter().any(|row| row.len() != columns) {
            return Err(format!("each path needs {rows} rows of {columns} blocks"));
        }
        for (block, &number) in blocks.iter_mut().zip(grid.iter().flatten()) {
            if number.unsigned_abs() as usize > table.shapes.len() {
                return Err(format!("a block has shape {number}, which is not listed"));
            }
            block.shapes[path] = number.unsigned_abs().checked_sub(1);
            block.top_only[path] = number < 0;
        }
    }
    for [column, row, path] in table.switches {
        if column >= columns || row >= rows || !(1..=2).contains(&path) {
            return Err(format!(
                "the switch [{column}, {row}, {path}] needs a column and row of the grid, and path 1 or 2"
            ));
        }
        blocks[row * columns + column].leads_to = Some(path as u8 - 1);
    }
    let shapes = table.shapes.iter().zip(1..).map(|(it, number)| {
        let mut depths = it.heights.iter().chain(&it.widths);
        if depths.any(|depth| usize::from(depth.unsigned_abs()) > BLOCK) {
            return Err(format!(
                "shape {number} has a height or width outside -16 to 16"
            ));
        }
        Ok(Shape {
            heights: it.heights,
            widths: it.widths,
            angle: Angle::from_raw(it.angle),
        })
    });
    Ok(Terrain {
        ground: Ground::new(columns, blocks, shapes.collect::<Result<_, _>>()?),
        mark: table.start,
        notes: Vec::new(),
    })
}

/// With a line for each shape and each row.
pub fn write(terrain: &Terrain) -> String {
    fn lines(items: impl Iterator<Item = Value>) -> String {
        let items: Vec<String> = items.map(|it| it.to_string()).collect();
        format!("[\n{}\n]", items.join(",\n"))
    }
    let ground = &terrain.ground;
    let shapes = lines(ground.shapes.iter().map(|shape| {
        json!(ListedShape {
            angle: shape.angle.raw(),
            heights: shape.heights,
            widths: shape.widths,
        })
    }));
    let [first, second] = [0, 1].map(|path| {
        let number = |block: &Block| {
            let sign = if block.top_only[path] { -1 } else { 1 };
            block.shapes[path].map_or(0, |shape| sign * (i64::from(shape) + 1))
        };
        lines((ground.blocks.chunks(ground.columns)).map(|row| row.iter().map(number).collect()))
    });
    let switches: Value = (ground.blocks.iter().enumerate())
        .filter_map(|(place, block)| {
            Some(json!([
                place % ground.columns,
                place / ground.columns,
                block.leads_to? + 1
            ]))
        })
        .collect();
    let start = json!(terrain.mark);
    format!(
        "{{\"version\": {VERSION}, \"start\": {start},\n\"shapes\": {shapes},\n\
         \"paths\": [{first}, {second}],\n\"switches\": {switches}}}\n"
    )
}

//! Names beside their places.

use crate::Scene;
use crate::canvas::{Canvas, Position, TextStyle};
use crate::palette::{INK, PAPER};

/// Writes each of a scene's labels for which those before it have left room. `corner` is where the map lies.
pub(crate) fn write(canvas: &mut Canvas, scene: &Scene, corner: Position, em: f32) {
    let (frame, style) = (&scene.frame, TextStyle { em: 0.75 * em, bold: true });
    let size = [frame.across.pixels, frame.down.pixels].map(|pixels| pixels as f32);
    let mut taken: Vec<(Position, Position)> = Vec::new();
    for (text, point) in scene.labels.iter().filter(|label| frame.shows(label.1)) {
        let ([x, y], half) = (frame.position(*point), [style.width(text) / 2.0 + 2.0, 0.6 * style.em]);
        let (aside, above) = (half[0] + 0.6 * em, half[1] + 0.5 * em);
        let is_marked = scene.marks.iter().any(|mark| mark.1 == *point);
        let choices = [[x, y], [x + aside, y], [x - aside, y], [x, y - above], [x, y + above]];
        let is_free = |centre: &Position| {
            let is_inside = (0..2).all(|axis| (half[axis]..=size[axis] - half[axis]).contains(&centre[axis]));
            let is_clear = |(other, reach): &(Position, Position)| {
                (0..2).any(|axis| (centre[axis] - other[axis]).abs() >= half[axis] + reach[axis])
            };
            is_inside && taken.iter().all(is_clear)
        };
        let Some(centre) = choices.into_iter().skip(is_marked.into()).find(is_free) else { continue };
        taken.push((centre, half));
        let (x, y, halo) = (corner[0] + centre[0], corner[1] + centre[1], (0.1 * style.em).ceil());
        for step in 0..9 {
            let [across, down] = [step % 3, step / 3].map(|side| (side - 1) as f32 * halo);
            canvas.write_centred([x + across, y + down], style, PAPER, text);
        }
        canvas.write_centred([x, y], style, INK, text);
    }
}

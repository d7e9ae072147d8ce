//! Lines that are one pixel thick. Here a pixel lies at its whole coordinates, as in `Graphics.drawLine`.

use crate::path::Point;
use crate::{Path, Rect, Span, TooIntricate};

const MOST_PIXELS: u64 = 30_000_000;

/// Shows `each` the pixels along a path that are near `bounds`, and tells how many those were.
pub fn hairline(path: &Path, bounds: Rect, mut each: impl FnMut(Span)) -> Result<u64, TooIntricate> {
    let mut count = 0;
    for contour in path.contours.iter().filter(|contour| contour.len() > 1) {
        let (start, end) = (nearest(contour[0]), nearest(contour[contour.len() - 1]));
        let pieces = contour.windows(2).flat_map(|ends| between(ends[0], ends[1], bounds));
        let mut pixels: Vec<(i32, i32)> = Vec::new();
        for pixel in [start].into_iter().chain(pieces).chain([end]) {
            match pixels.last() {
                Some(&last) if last == pixel => continue,
                // Where a curve turns from flat to steep, neither piece may have crossed a row or a column.
                Some(&(x, y)) if x.abs_diff(pixel.0).max(y.abs_diff(pixel.1)) == 2 => {
                    pixels.push((x.midpoint(pixel.0), y.midpoint(pixel.1)));
                }
                _ => {}
            }
            pixels.push(pixel);
            count += 1;
            if count > MOST_PIXELS {
                return Err(TooIntricate);
            }
        }
        // A pixel that is drawn twice would show under a translucent colour.
        if pixels.len() > 1 && start == end {
            pixels.pop();
        }
        pixels.into_iter().for_each(|(x, y)| each(Span { y, x: x..x.saturating_add(1), coverage: u8::MAX }));
    }
    Ok(count)
}

fn nearest(point: Point) -> (i32, i32) {
    ((point.x + 0.5).floor() as i32, (point.y + 0.5).floor() as i32)
}

/// One pixel for each column that a flat line crosses, or each row of a steep one. These are Bresenham's pixels.
fn between(from: Point, to: Point, bounds: Rect) -> impl Iterator<Item = (i32, i32)> {
    let is_steep = (to.y - from.y).abs() > (to.x - from.x).abs();
    let turned = |point: Point| if is_steep { Point { x: point.y, y: point.x } } else { point };
    let (from, to) = (turned(from), turned(to));
    let (low, high) = if is_steep { (bounds.top, bounds.bottom) } else { (bounds.left, bounds.right) };
    let first = (from.x.min(to.x).ceil() as i32).max(low.saturating_sub(2));
    let last = (from.x.max(to.x).floor() as i32).min(high.saturating_add(2));
    (first..=last).filter(move |_| from != to).map(move |i| {
        let x = if from.x < to.x { i } else { last - (i - first) };
        let y = from.y + (f64::from(x) - from.x) * (to.y - from.y) / (to.x - from.x);
        // A tie goes the way that the line does.
        let y = if from.y < to.y { (y + 0.5).floor() } else { (y - 0.5).ceil() } as i32;
        if is_steep { (y, x) } else { (x, y) }
    })
}

//! Outlines, flattened to straight lines.

/// How far a flattened curve may stray, in pixels.
const TOLERANCE: f64 = 0.03;
const MOST_PIECES: f64 = 256.0;
const MOST_POINTS: usize = 2_000_000;
/// Coordinates are held within this, so that their products stay exact enough and finite.
const FARTHEST: f64 = 1e10;

/// The numbers of `java.awt.geom.PathIterator`'s segments.
pub(crate) mod segment {
    pub const MOVE: u8 = 0;
    pub const LINE: u8 = 1;
    pub const QUAD: u8 = 2;
    pub const CUBIC: u8 = 3;
    pub const CLOSE: u8 = 4;
}

/// A path has so many lines that drawing it would stall the engine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TooIntricate;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Point {
    pub x: f64,
    pub y: f64,
}

impl Point {
    fn towards(self, other: Self, t: f64) -> Self {
        Self { x: self.x + (other.x - self.x) * t, y: self.y + (other.y - self.y) * t }
    }
}

/// A matrix in the order of `AffineTransform.getMatrix`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Affine(pub [f64; 6]);

impl Affine {
    pub const IDENTITY: Self = Self([1.0, 0.0, 0.0, 1.0, 0.0, 0.0]);

    pub(crate) fn apply(&self, x: f64, y: f64) -> Point {
        let [a, b, c, d, e, f] = self.0;
        Point { x: a * x + c * y + e, y: b * x + d * y + f }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Path {
    /// Each has at least one point. One that was closed ends with its first.
    pub(crate) contours: Vec<Vec<Point>>,
}

impl Path {
    /// Reads segments, each its number in `PathIterator` and then its coordinates. As in the JDK, a segment with a
    /// coordinate that is not finite is left out.
    pub fn parse(mut data: &[f64], transform: &Affine) -> Result<Self, TooIntricate> {
        let (mut path, mut total) = (Self::default(), 0);
        while let [kind, rest @ ..] = data {
            let kind = *kind as u8;
            let count = if kind == segment::CLOSE { 0 } else { usize::from(kind.clamp(1, 3)) };
            let Some((coordinates, rest)) = rest.split_at_checked(2 * count) else { break };
            data = rest;
            let mut points = [Point::default(); 4];
            let mut is_finite = true;
            for (point, &[x, y]) in points[1..].iter_mut().zip(coordinates.as_chunks().0) {
                let Point { x, y } = transform.apply(x, y);
                is_finite &= x.is_finite() && y.is_finite();
                *point = Point { x: x.clamp(-FARTHEST, FARTHEST), y: y.clamp(-FARTHEST, FARTHEST) };
            }
            total += match path.contours.last_mut() {
                _ if !is_finite => 0,
                Some(contour) if kind == segment::CLOSE => extend(contour, &mut [contour[0]; 2]),
                Some(contour) if kind != segment::MOVE => extend(contour, &mut points[..=count]),
                _ => {
                    path.contours.extend((count > 0).then(|| vec![points[count]]));
                    1
                }
            };
            if total > MOST_POINTS {
                return Err(TooIntricate);
            }
        }
        Ok(path)
    }
}

/// Adds a Bézier curve whose first control point is yet to be filled in, and tells how many lines that took.
fn extend(contour: &mut Vec<Point>, controls: &mut [Point]) -> usize {
    controls[0] = contour[contour.len() - 1];
    let degree = controls.len() - 1;
    // Wang's formula bounds the error by the second differences of the control points.
    let bend = |p: &[Point]| (p[0].x - 2.0 * p[1].x + p[2].x).abs() + (p[0].y - 2.0 * p[1].y + p[2].y).abs();
    let bend = controls.windows(3).map(bend).fold(0.0, f64::max);
    let pieces = ((degree * (degree - 1)) as f64 * bend / (8.0 * TOLERANCE)).sqrt().ceil().clamp(1.0, MOST_PIECES);
    for piece in 1..pieces as usize {
        let mut points = [Point::default(); 4];
        points[..=degree].copy_from_slice(controls);
        for level in (1..=degree).rev() {
            (0..level).for_each(|i| points[i] = points[i].towards(points[i + 1], piece as f64 / pieces));
        }
        contour.push(points[0]);
    }
    contour.push(controls[degree]);
    pieces as usize
}

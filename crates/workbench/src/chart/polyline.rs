//! Cutting a line down to what can be seen of it. Its corners run from left to right, in points.

/// A corner may lie too far out for an `f32`.
type Corner = [f64; 2];

/// The part between two upright edges.
pub(super) fn clipped(corners: &[Corner], left: f64, right: f64) -> Vec<Corner> {
    let first = corners.partition_point(|&[x, _]| x < left);
    let end = corners.partition_point(|&[x, _]| x <= right);
    let crossing = |index: usize, edge: f64| {
        let [x_before, y_before] = *corners.get(index.checked_sub(1)?)?;
        let [x_after, y_after] = *corners.get(index)?;
        Some([edge, y_before + (y_after - y_before) * (edge - x_before) / (x_after - x_before)])
    };
    let mut kept = Vec::from_iter(crossing(first, left));
    kept.extend(&corners[first..end]);
    kept.extend(crossing(end, right));
    kept.dedup();
    kept
}

/// Its ends, and the highest and lowest corner of each column.
pub(super) fn simplified(corners: &[Corner], column_width: f64) -> Vec<Corner> {
    let column = |corner: &Corner| (corner[0] / column_width) as i64;
    let mut kept = Vec::from_iter(corners.first().copied());
    for corners in corners.chunk_by(|a, b| column(a) == column(b)) {
        let mut top = corners[0];
        let mut bottom = corners[0];
        for &corner in corners {
            if corner[1] < top[1] {
                top = corner;
            } else if corner[1] > bottom[1] {
                bottom = corner;
            }
        }
        kept.extend(if top[0] <= bottom[0] { [top, bottom] } else { [bottom, top] });
    }
    kept.extend(corners.last());
    kept.dedup();
    kept
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_is_cut_where_it_crosses_each_edge() {
        let line = [[0.0, 0.0], [4.0, 8.0], [8.0, 0.0]];
        assert_eq!(clipped(&line, 1.0, 6.0), [[1.0, 2.0], [4.0, 8.0], [6.0, 4.0]]);
        assert_eq!(clipped(&line, 1.0, 2.0), [[1.0, 2.0], [2.0, 4.0]]);
        assert_eq!(clipped(&line, -1.0, 9.0), line);
        assert!(clipped(&line, 9.0, 10.0).is_empty());
    }

    #[test]
    fn a_crowded_line_keeps_its_peak_and_its_trough() {
        let mut line: Vec<_> = (0..1000).map(|step| [f64::from(step) / 100.0, 5.0]).collect();
        line[321][1] = 9.0;
        line[322][1] = 1.0;
        let kept = simplified(&line, 1.0);
        assert!(kept.len() <= 22);
        assert!([0, 321, 322, 999].iter().all(|&index| kept.contains(&line[index])));
    }
}

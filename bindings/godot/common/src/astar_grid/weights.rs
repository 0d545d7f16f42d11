//! Weights as terrain. The table is fixed, so a new weight never changes the profile or discards an index.

/// Bands of evenly spaced weights: the step, and how many there are.
const BANDS: [(f32, usize); 14] = [
    (1.0 / 16.0, 1),
    (1.0 / 256.0, 16),
    (1.0 / 128.0, 16),
    (1.0 / 64.0, 16),
    (1.0 / 32.0, 16),
    (1.0 / 16.0, 48),
    (0.25, 16),
    (0.5, 16),
    (1.0, 16),
    (2.0, 16),
    (4.0, 16),
    (8.0, 16),
    (16.0, 16),
    (32.0, 16),
];

/// The cost of each terrain, rising. Terrain 0 is solid.
pub static COSTS: [f32; 256] = {
    let (mut costs, mut terrain, mut band) = ([0.0; 256], 0, 0);
    while band < BANDS.len() {
        let end = terrain + BANDS[band].1;
        while terrain < end {
            costs[terrain + 1] = costs[terrain] + BANDS[band].0;
            terrain += 1;
        }
        band += 1;
    }
    while terrain < 255 {
        terrain += 1;
        costs[terrain] = costs[terrain - 1];
    }
    costs
};

/// The terrain of weight 1, which most cells have.
const ONE: u8 = 65;

/// The open terrain whose cost is nearest to a weight.
pub fn terrain(weight: f32) -> u8 {
    if weight == 1.0 {
        return ONE;
    }
    let above = COSTS.partition_point(|&cost| cost < weight).clamp(2, 255);
    (above - usize::from(weight - COSTS[above - 1] < COSTS[above] - weight)) as u8
}

#[cfg(test)]
mod tests {
    use super::*;

    fn applied(weight: f32) -> f32 {
        COSTS[usize::from(terrain(weight))]
    }

    #[test]
    fn usual_weights_are_exact_and_extremes_stay_open() {
        for weight in [0.0625, 0.5, 1.0, 1.25, 3.0, 10.0, 20.0, 25.0, 50.0, 100.0, 200.0] {
            assert_eq!(applied(weight), weight);
        }
        assert_eq!([0.0, 1e9, f32::INFINITY].map(applied), [0.0625, 1024.0, 1024.0]);
    }

    #[test]
    fn every_weight_is_within_a_32nd() {
        for weight in (7..102_400).map(|hundredths| hundredths as f32 / 100.0) {
            assert!((applied(weight) - weight).abs() <= weight / 32.0, "{weight}");
        }
    }
}

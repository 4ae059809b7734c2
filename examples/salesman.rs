//! The travelling salesman by `branch_and_bound`: ever shorter round trips, until the shortest.

use itertools::Itertools;
use queens::search::branch_and_bound;

/// Each city's position, in kilometres east and north. The first is home.
#[rustfmt::skip]
const CITIES: [(f64, f64); 10] = [
    (0.0, 0.0), (62.0, 71.0), (15.0, 48.0), (90.0, 12.0), (41.0, 33.0),
    (8.0, 93.0), (77.0, 45.0), (33.0, 5.0), (97.0, 88.0), (45.0, 60.0),
];

/// The roads between up to 32 cities, in whole metres, since a cost must be `Ord`.
pub struct Map {
    metres: Vec<Vec<u32>>,
    /// The length of each city's shortest road.
    shortest_road: Vec<u32>,
}

/// A journey from home, city 0.
#[derive(Clone, Copy)]
pub struct Trip {
    city: usize,
    /// A bit for each city that is still to be entered. Home is entered last.
    to_enter: u32,
    pub metres: u32,
    /// The sum of the shortest roads into those cities.
    least_to_come: u32,
}

impl Trip {
    pub fn is_over(&self) -> bool {
        self.to_enter == 0
    }

    /// No round trip that starts like this one is shorter.
    pub fn bound(&self) -> u32 {
        self.metres + self.least_to_come
    }
}

impl Map {
    pub fn new(cities: &[(f64, f64)]) -> Self {
        let road = |a: &(f64, f64), b: &(f64, f64)| (1000.0 * (a.0 - b.0).hypot(a.1 - b.1)) as u32;
        let metres =
            cities.iter().map(|a| cities.iter().map(|b| road(a, b)).collect_vec()).collect_vec();
        // The very shortest leads from the city to itself.
        let shortest_road =
            metres.iter().map(|roads| *roads.iter().sorted().nth(1).unwrap_or(&0)).collect();
        Self { metres, shortest_road }
    }

    pub fn start(&self) -> Trip {
        let to_enter = u32::MAX >> (32 - self.metres.len());
        Trip { city: 0, to_enter, metres: 0, least_to_come: self.shortest_road.iter().sum() }
    }

    /// `trip` with one more city. `use<'a>` says that the iterator borrows the map, but not `trip`.
    pub fn next_states<'a>(&'a self, &trip: &Trip) -> impl Iterator<Item = Trip> + use<'a> {
        let cities = if trip.to_enter == 1 { 0..1 } else { 1..self.metres.len() };
        cities.filter(move |city| trip.to_enter & 1 << city != 0).map(move |city| Trip {
            city,
            to_enter: trip.to_enter ^ 1 << city,
            metres: trip.metres + self.metres[trip.city][city],
            least_to_come: trip.least_to_come - self.shortest_road[city],
        })
    }

    /// Round trips as their cities and their length, each shorter than the one before.
    fn round_trips(&self) -> impl Iterator<Item = (Vec<usize>, u32)> {
        branch_and_bound(self.start(), |trip| self.next_states(trip), Trip::is_over, Trip::bound)
            .paths()
            .map(|path| (path.iter().map(|trip| trip.city).collect(), path[path.len() - 1].metres))
    }
}

fn main() {
    for (cities, metres) in Map::new(&CITIES).round_trips() {
        println!("{:5.1} km: {}", f64::from(metres) / 1000.0, cities.iter().format(" "));
    }
}

#[test]
fn the_last_trip_is_the_shortest_of_all() {
    let map = Map::new(&CITIES);
    let length =
        |cities: &[usize]| cities.iter().tuple_windows().map(|(&a, &b)| map.metres[a][b]).sum();
    let all = (1..10).permutations(9).map(|away| length(&[&[0], &away[..], &[0]].concat()));
    let (cities, metres) = map.round_trips().last().unwrap();
    assert_eq!(Some(metres), all.min());
    assert_eq!(length(&cities), metres);
    assert!(cities[1..].iter().copied().sorted().eq(0..10));
}

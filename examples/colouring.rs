//! Graph colouring by `in_place`: one list of colours, pushed and popped, and never copied.

use itertools::Itertools;
use queens::search::in_place;

/// The Petersen graph: a pentagon, a five-pointed star, and five spokes between them.
fn petersen() -> Graph {
    Graph::new(10, (0..5).flat_map(|i| [(i, (i + 1) % 5), (5 + i, 5 + (i + 2) % 5), (i, 5 + i)]))
}

pub struct Graph {
    /// For each vertex, its neighbours with lower numbers, which are coloured before it.
    earlier_neighbours: Vec<Vec<usize>>,
}

impl Graph {
    pub fn new(vertices: usize, edges: impl Iterator<Item = (usize, usize)>) -> Self {
        let mut earlier_neighbours = vec![Vec::new(); vertices];
        edges.for_each(|(a, b)| earlier_neighbours[a.max(b)].push(a.min(b)));
        Self { earlier_neighbours }
    }

    pub fn is_coloured(&self, colours: &[u8]) -> bool {
        colours.len() == self.earlier_neighbours.len()
    }

    /// Gives `colour` to the first vertex that has none, unless a neighbour has it.
    pub fn try_colour(&self, colours: &mut Vec<u8>, colour: u8) -> bool {
        let neighbours = &self.earlier_neighbours[colours.len()];
        let is_free = neighbours.iter().all(|&neighbour| colours[neighbour] != colour);
        if is_free {
            colours.push(colour);
        }
        is_free
    }

    /// Every way to give each vertex one of `palette` colours, unlike those of its neighbours.
    pub fn colourings(&self, palette: u8) -> impl Iterator<Item = Vec<u8>> {
        in_place(
            Vec::new(),
            move |colours| if self.is_coloured(colours) { 0..0 } else { 0..palette },
            |colours, &colour| self.try_colour(colours, colour),
            |colours, _| _ = colours.pop(),
            |colours| self.is_coloured(colours),
        )
    }
}

fn main() {
    let graph = petersen();
    let (palette, first) = (1..)
        .find_map(|palette| Some((palette, graph.colourings(palette).next()?)))
        .expect("a colour for each vertex is enough");
    println!("The Petersen graph needs {palette} colours: {}", first.iter().format(" "));
    println!("That is one of {} ways.", graph.colourings(palette).count());
}

#[test]
fn the_counts_follow_the_chromatic_polynomial() {
    assert!((1..=4).map(|palette| petersen().colourings(palette).count()).eq([0, 0, 120, 12_960]));
}

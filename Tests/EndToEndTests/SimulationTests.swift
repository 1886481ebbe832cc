import TestSupport
import Testing

@Suite struct SimulationTests {
  @Test(arguments: seeds(default: 3)) func replicasConverge(seed: Int) throws {
    try run(Simulation(seed: seed, onOwnBranch: false))
  }

  @Test(arguments: seeds(default: 2))
  func replicasWithATrackerBranchConverge(seed: Int) throws {
    try run(Simulation(seed: seed, onOwnBranch: true))
  }

  private func run(_ start: Simulation) throws {
    var simulation = start
    for _ in 0..<45 { try simulation.step() }
    try simulation.settle()
    try simulation.check()
  }
}

/// `TRANSIT_SIMULATION_FIRST_SEED` starts further on, so that one seed can be run again.
private func seeds(default count: Int) -> ClosedRange<Int> {
  rounds("TRANSIT_SIMULATION_FIRST_SEED", default: 1)...rounds("TRANSIT_SIMULATION_SEEDS", default: count)
}

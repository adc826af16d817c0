"""Adds the simulator to the services."""

from ransen.infra.postgres.database import Database
from ransen.infra.postgres.simulations import PostgresSimulations
from ransen.infra.settings import Settings
from ransen.services.assembly import Services
from ransen.services.audit.copies import Copies
from ransen.services.simulation.jobs.jobs import Jobs
from ransen.services.simulation.jobs.pool import Pool
from ransen.services.simulation.jobs.simulator import Simulator


def install(services: Services, database: Database, settings: Settings) -> None:
    store = PostgresSimulations(database)
    pool = Pool(settings.simulation_workers, settings.simulation_low_priority)
    jobs = Jobs(store, pool, settings.max_simulations, settings.simulation_timeout_s)
    services.tasks.append(jobs.serve)
    services.add(Simulator(store, jobs, pool, services.fights, services.contents, services[Copies]))

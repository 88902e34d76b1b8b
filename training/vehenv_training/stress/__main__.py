"""One part of a stress run, as a job."""

from vehenv_training.jobs.local import serve
from vehenv_training.stress.tasks import carry_out

serve(carry_out)

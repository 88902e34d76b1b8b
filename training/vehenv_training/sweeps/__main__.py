"""One run of a sweep, as a job."""

from vehenv_training.jobs.local import serve
from vehenv_training.runs import train

serve(lambda folder: train(folder, folder, resume=True))

from vehenv_app.cli import main

main()

from skillkeeper.cli.main import main

main()

from collection.cli.main import main

main()

from djinn_tui import main

main()

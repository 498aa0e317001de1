from tsl_sim.apps.cli import main

if __name__ == "__main__":
    main()

from fleet_acceptance.cli.main import main

raise SystemExit(main())

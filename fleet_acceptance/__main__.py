from fleet_acceptance.cli import main

raise SystemExit(main())

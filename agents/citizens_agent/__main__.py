from citizens_agent.cli import main

raise SystemExit(main())

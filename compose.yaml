services:
  aggravation:
    build: .
    restart: unless-stopped
    env_file: .env
    environment:
      # Set here so that a path in .env can't move the database off the volume.
      AGGRAVATION_DB: /var/lib/aggravation/aggravation.db
    volumes:
      - games:/var/lib/aggravation
    logging:
      options:
        max-size: 10m
        max-file: "3"

volumes:
  games:

"""Traffic jams and Klotskis without end."""

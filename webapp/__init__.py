"""WordPong's web app and the `wordpong` command. `webapp.app.create_app` is the way in."""

"""The screens beside the chat. Each is imported when it is first opened, which keeps the first frame quick."""

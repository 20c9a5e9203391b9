print("fire")

fire:
	true

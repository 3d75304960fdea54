*	@ALL	0
*	@user	16

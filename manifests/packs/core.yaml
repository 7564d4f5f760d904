schema: 1
title: Everything for one broker, without faults
include: all
# These each need a security mode of their own.
exclude: security/**

schema: 1
title: Everything for one broker, without faults
include: all

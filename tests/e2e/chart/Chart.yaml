apiVersion: v2
name: shop
description: Stands for someone else's chart in tests. It knows nothing of gates.
version: 0.1.0

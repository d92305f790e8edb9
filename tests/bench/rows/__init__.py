"""The measurements that `make bench` can run."""

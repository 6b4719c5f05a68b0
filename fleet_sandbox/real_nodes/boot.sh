# A node's first process. It starts in the programs' folder, with its files on descriptor $FILES.
# When it ends, the kernel ends every process of the node and frees all that they wrote.
set -eu
umask 022

mount -t tmpfs tmpfs /run
mkdir /run/programs /run/node
mount --no-canonicalize --bind -o ro . /run/programs
for folder in /var/lib /var/log /tmp; do mount -t tmpfs tmpfs $folder; done
# runc would make cgroups wherever the user may, and those outlive a namespace.
for folder in $(findmnt -nlo TARGET -t cgroup,cgroup2); do mount -o remount,bind,ro "$folder"; done
mount --make-rshared /
cd /run/node
tar --extract --no-same-owner <&"$FILES"
exec {FILES}<&-
PATH=/run/programs/bin:$PATH
busybox hostname "$NAME"

inside() { nsenter --net=/run/netns/node "$@"; }
ip netns add node
ip link add up master nodes type veth peer eth0 address "02:00:00:00:00:0$NUMBER" netns node
inside ip link set lo up
inside ip link set eth0 up
inside ip address add "$ADDRESS/24" dev eth0
inside ip route add "$SERVICES" via "$GATEWAY"
inside sh -c 'echo 1 >/proc/sys/net/ipv4/ip_forward'
for port in $TAKEN_PORTS; do inside busybox httpd -p "$port"; done

inside containerd --config containerd.toml &
until ctr version &>/dev/null; do kill -0 $! && sleep 0.1 || exit 1; done
for archive in images/*; do
  inside ctr --namespace k8s.io images import --snapshotter native "$archive"
  rm "$archive"
done
inside kubelet --config kubelet.json --kubeconfig kubeconfig --node-ip "$ADDRESS" &
inside kube-proxy --kubeconfig kubeconfig --proxy-mode nftables --masquerade-all \
  --oom-score-adj 0 --conntrack-max-per-core 0 \
  --conntrack-tcp-timeout-established 0 --conntrack-tcp-timeout-close-wait 0 &

# The input closes when the sandbox ends, even if it is killed.
cat <&0 &
wait -n

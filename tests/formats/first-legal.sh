while read -r request; do
    legal=${request#*\"legal\":\[\"}
    echo "${legal%%\"*}"
done

public class Chain {
    static class Node {
        String name;
        Node next;

        Node(String name, Node next) {
            this.name = name;
            this.next = next;
        }
    }

    static Node reverse(Node rest) {
        Node done = null;
        while (rest != null) {
            Node moving = rest;
            rest = moving.next;
            moving.next = done;
            done = moving;
        }
        return done;
    }

    public static void main(String[] args) {
        Node first = new Node("a", new Node("b", new Node("c", null)));
        Node reversed = reverse(first);
        System.out.println(reversed.name + reversed.next.name + first.name);
    }
}

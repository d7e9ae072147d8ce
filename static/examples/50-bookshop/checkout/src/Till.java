package checkout;

import catalog.Book;
import java.util.List;

/** Adds up a basket. */
public class Till {
    static int total(List<Book> basket, String voucher) {
        int goods = 0;
        for (Book book : basket) {
            goods += book.cents();
        }
        goods -= Voucher.discount(voucher, goods);
        return goods + DeliveryFee.cents(goods);
    }

    public static void main(String[] args) {
        var basket = List.of(new Book("Emma", 1500), new Book("Dracula", 1500));
        System.out.println("To pay: " + total(basket, "") + " cents");
    }
}

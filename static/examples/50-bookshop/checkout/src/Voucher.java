package checkout;

class Voucher {
    static int discount(String code, int goods) {
        return code.equals("WELCOME") ? goods / 10 : 0;
    }
}

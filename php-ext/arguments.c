#include "arguments.h"

void php_u8x_call_handler(zif_handler handler, zval *result, uint32_t count, zval *arguments)
{
    zend_execute_data *current = EG(current_execute_data);
    zend_execute_data *call = zend_vm_stack_push_call_frame(ZEND_CALL_TOP_FUNCTION, current->func,
                                                            count, current->func->common.scope);

    for (uint32_t i = 0; i < count; i++) {
        ZVAL_COPY_VALUE(ZEND_CALL_ARG(call, i + 1), &arguments[i]);
    }
    ZVAL_NULL(result);
    call->prev_execute_data = current->prev_execute_data;
    EG(current_execute_data) = call;
    handler(call, result);
    EG(current_execute_data) = current;
    zend_vm_stack_free_args(call);
    zend_vm_stack_free_call_frame(call);
}
